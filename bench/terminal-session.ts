import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { stringify } from 'yaml'
import { z } from 'zod'
import { startModelServer, type Step } from '../e2e/model-server'
import { outDir } from '../scripts/lib/paths.mjs'

const CLI = join(outDir, 'main/cli.js')
const Event = z.object({ type: z.string(), id: z.string().optional(), ok: z.boolean().optional() })

export interface SessionOptions {
  home: string
  workspace: string
  mode?: string
  snapshots?: object
}

export interface TerminalSession {
  /** From the start of the process to the first word of the model on its output. */
  firstReplyMs: number
  /** From the reply that makes the call to the next request. */
  call(name: string, input: object): Promise<number>
  /** Ends the turn, and gives a way to run the `loom` command on its session. */
  end(): Promise<(command: string, ...flags: string[]) => string>
}

/** One turn of the built `loom cowork`, whose model makes each call when it is told to. */
export async function startSession({
  home,
  workspace,
  mode = 'auto',
  snapshots,
}: SessionOptions): Promise<TerminalSession> {
  const server = await startModelServer()
  mkdirSync(home, { recursive: true })
  writeFileSync(
    join(home, 'config.yaml'),
    stringify({ models: { main: server.config('chat') }, snapshots, permissions: { sandbox: 'off' } }),
  )
  const env = { ...process.env, LOOM_HOME: home, LOOM_KEY_STORAGE: 'file' }

  let answer: (step: Step) => void = () => undefined
  const nextRequest = (): Promise<void> =>
    new Promise((arrived) =>
      server.script(() => {
        arrived()
        return new Promise<Step>((resolve) => (answer = resolve))
      }),
    )
  server.script({ text: 'Hello.', calls: [{ name: 'task_tracker', arguments: { action: 'list' } }] })
  const ready = nextRequest()

  const started = performance.now()
  const flags = ['-p', 'Go', '--json', '-w', workspace, '--permission-mode', mode]
  const child = spawn(process.execPath, [CLI, 'cowork', ...flags], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const ended = once(child, 'close')
  const events: (z.infer<typeof Event> & { at: number })[] = []
  createInterface(child.stdout).on('line', (line) =>
    events.push({ ...Event.parse(JSON.parse(line)), at: performance.now() }),
  )
  const unlessEnded = (work: Promise<void>): Promise<void> =>
    Promise.race([work, ended.then(() => Promise.reject(new Error('Loom ended early.')))])
  await unlessEnded(ready)

  return {
    firstReplyMs: (events.find(({ type }) => type === 'text')?.at ?? NaN) - started,
    async call(name, input) {
      const [next, before] = [nextRequest(), performance.now()]
      answer({ calls: [{ name, arguments: input }] })
      await unlessEnded(next)
      return performance.now() - before
    },
    async end() {
      answer({ text: 'Done.' })
      await ended
      await server.close()
      if (mode === 'auto' && events.some(({ ok }) => ok === false)) throw new Error('A call failed.')
      return (command, ...more) =>
        execFileSync(process.execPath, [CLI, command, events[0]?.id ?? '', ...more], {
          env,
          encoding: 'utf8',
          maxBuffer: 2 ** 28,
        })
    },
  }
}
