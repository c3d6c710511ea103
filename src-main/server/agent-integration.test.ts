import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, existsSync, readFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { json } from 'node:stream/consumers'
import { expect, onTestFinished, test, vi } from 'vitest'
import { FOREVER } from '../../e2e/model-server/gate'
import { freePort, startSite } from '../../e2e/support/site'
import { CLI } from '../cli/testing/run-cli'
import { call, createFixture } from '../service/testing/fixture'
import { scriptTask, submitPlan } from '../service/testing/task-script'
import { PATIENCE } from '../service/testing/waiting'
import { tempFolder } from '../testing/temp'

const GUIDE = readFileSync(join(import.meta.dirname, '../../docs/agent-integration.md'), 'utf8')
const END = '\u001e'

/** One bash that stops at the first failure, with the built `loom` on its PATH. `run` gives what a block printed. */
function openShell(env: object) {
  const bin = tempFolder({ loom: `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n` })
  chmodSync(join(bin, 'loom'), 0o755)
  const shell = spawn('bash', ['-eu', '-o', 'pipefail'], {
    cwd: bin,
    detached: true,
    env: { ...process.env, PATH: bin + delimiter + process.env.PATH, HOME: bin, no_proxy: '*', ...env },
  })
  let printed = ''
  for (const stream of [shell.stdout, shell.stderr])
    stream.setEncoding('utf8').on('data', (text) => (printed += text))
  let isClosed = false
  const closed = once(shell, 'close').then(() => (isClosed = true))
  onTestFinished(async () => {
    if (!isClosed) process.kill(-Number(shell.pid), 'SIGKILL')
    await closed
  })
  return {
    async run(block: string): Promise<string> {
      printed = ''
      shell.stdin.write(`${block}\nprintf '${END}'\n`)
      await vi.waitFor(() => expect(printed, block).toContain(END), { ...PATIENCE, timeout: 40_000 })
      return printed.replace(END, '')
    },
    /** Resolves once all that it started has ended too. */
    exit: () => (shell.stdin.end(), closed),
  }
}

function eventsOf(printed: string): { seq: number; type: string }[] {
  return [...printed.matchAll(/^data: (.*)$/gm)].map(([, data = '']) => JSON.parse(data))
}

function answersOf(printed: string): unknown[] {
  return [...printed.matchAll(/^\{.*$/gm)].map(([line]) => JSON.parse(line))
}

test('the examples of the guide do what it says, with bash and curl', async () => {
  const { home, server } = await createFixture()
  const sent = scriptTask(server, {
    planner: ({ messages }) => {
      const asked = JSON.stringify(messages)
      if (asked.includes('Compare three')) return { silence: FOREVER }
      return submitPlan({ id: asked.includes('Write a greeting') ? 'hello' : 'look' })
    },
    hello: [{ calls: [call.write('hello.txt', 'Hello!\n')] }],
    conversation: [{ calls: [call.read('hello.txt')] }, { text: 'It says hello.' }],
  })
  const webhooks: unknown[] = []
  const receiver = await startSite((request, response) => {
    void json(request).then((body) => webhooks.push(body) && response.end())
  })
  onTestFinished(() => receiver.close())
  const shell = openShell({
    LOOM_HOME: home,
    TMPDIR: tempFolder(),
    PORT: await freePort(),
    CALLBACK_URL: receiver.url,
  })
  const blocks = [...GUIDE.matchAll(/^```sh\n(.*?)^```$/gms)].map(([, block = '']) => block)
  const next = () => shell.run(blocks.shift() ?? 'false')

  expect(await next()).toContain('{"status":"ok"}')
  await next()
  const workspace = await shell.run('printf %s "$WORKSPACE"')
  const hello = join(workspace, 'hello.txt')

  await next()
  const before = eventsOf(await next())
  const shown = eventsOf(GUIDE)[0]
  expect(before.at(-1)).toEqual({ ...shown, at: expect.any(Number), prompt_id: expect.any(String) })
  expect(existsSync(hello)).toBe(false)
  await next()
  expect(answersOf(await next())).toMatchObject([
    { items: [{ prompt: { preview: { after: 'Hello!\n' } } }] },
    {},
  ])
  const all = [...before, ...eventsOf(await next())]
  expect(all).toEqual(eventsOf(await shell.run('api "/tasks/$TASK/events"')))
  expect(all.at(-1)?.type).toBe('ended')
  expect(JSON.stringify(sent.of('hello').at(-1)?.messages)).toContain('Write no other file.')

  const result = await next()
  expect(answersOf(result)).toMatchObject([
    { status: 'completed', report: expect.any(String), files: [{ path: 'hello.txt' }] },
  ])
  expect(result).toMatch(/^Hello!$/m)
  expect(answersOf(await next())).toMatchObject([
    { items: [{ path: 'hello.txt', kind: 'create' }] },
    { status: 'preview' },
  ])
  expect(existsSync(hello)).toBe(true)
  expect(answersOf(await next())).toMatchObject([{ status: 'done' }])
  expect(existsSync(hello)).toBe(false)
  await next()
  expect(readFileSync(hello, 'utf8')).toBe('Hello!\n')

  expect(await next()).toContain('"name":"research-report"')
  expect(answersOf(await shell.run('api "/tasks/$TASK"'))).toMatchObject([{ process: 'research-report' }])
  expect(await next()).toBe('{}\ninterrupted\n')

  expect(answersOf(await next())).toMatchObject([{ items: [{ type: 'task.completed' }] }])
  const task_id = await shell.run('printf %s "$TASK"')
  await vi.waitFor(() => expect(webhooks).toMatchObject([{ type: 'task.completed', task_id }]), PATIENCE)

  expect(eventsOf(await next()).at(-1)).toMatchObject({ type: 'turn_ended', text: 'It says hello.' })
  expect(sent.of('conversation').at(-1)?.messages.at(-1)?.text).toContain('Hello!')

  expect(await next()).toMatch(/"message":"workspace: .*\n400\n$/)
  await next()
  expect(JSON.parse(readFileSync(join(workspace, 'openapi.json'), 'utf8'))).toHaveProperty([
    'paths',
    '/tasks',
    'post',
  ])
  await next()
  expect(blocks).toEqual([])
  await shell.exit()
})
