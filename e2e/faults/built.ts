import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process'
import { once } from 'node:events'
import { resolve } from 'node:path'
import { createInterface } from 'node:readline'
import { createParser } from 'eventsource-parser'
import { contract, type Input, type OperationName, type Output } from '@shared/contract'
import { ErrorBody } from '@shared/errors'
import type { LoomEvent, TurnResult } from '@shared/events'
import { splitRoute } from '@shared/operation'
import type { Prompt } from '@shared/prompts'
import { SHORT_LIVED } from '../../src-main/testing/short-lived'

const CLI = resolve(import.meta.dirname, '../..', process.env.LOOM_OUT_DIR ?? 'out', 'main/cli.js')
const TOKEN = 'a-token-for-these-tests'

/** What no message for a user holds: a line of a stack, or the name of an error's class or code. */
export const RAW_ERROR = /^\s+at .+:\d+|\b[A-Z]\w*Error\b|\bSQLITE_|\bE(NOSPC|ROFS|ACCES|NOENT)\b/m

export interface Ended {
  code: number | null
  stdout: string
  stderr: string
}

/** The built `loom` command on one home, for tests of either runner. */
export class Built {
  private readonly env: NodeJS.ProcessEnv
  private readonly prefix: string[]
  private readonly running = new Map<ChildProcessWithoutNullStreams, Promise<Ended>>()

  /** `prefix` is a command that runs Loom, such as with other mounts. */
  constructor(home: string, prefix: string[] = [], env = process.env) {
    this.env = { ...env, LOOM_HOME: home, LOOM_TOKEN: TOKEN, LOOM_KEY_STORAGE: 'file' }
    this.prefix = prefix
  }

  run(...args: string[]): Promise<Ended> {
    return this.start(args).ended
  }

  /** Rejects with what Loom said, where it does not start. */
  async serve(): Promise<Served> {
    const { child, ended } = this.start(['serve', '--port', '0'])
    const [address] = await Promise.race([
      once(createInterface(child.stdout), 'line'),
      ended.then(({ stderr }) => Promise.reject(new Error(stderr))),
    ])
    return new Served(new URL(address).origin, () => {
      signal(child, 'SIGTERM')
      return ended
    })
  }

  async killAll(): Promise<void> {
    for (const child of this.running.keys()) signal(child, 'SIGKILL')
    await Promise.all(this.running.values())
  }

  private start(args: string[]): { child: ChildProcessWithoutNullStreams; ended: Promise<Ended> } {
    const [command = '', ...rest] = [...this.prefix, process.execPath, ...SHORT_LIVED, CLI, ...args]
    const child = spawn(command, rest, { env: this.env, detached: command === 'bwrap' })
    const said = { stdout: '', stderr: '' }
    child.stdin.end()
    child.stdout.setEncoding('utf8').on('data', (text: string) => (said.stdout += text))
    child.stderr.setEncoding('utf8').on('data', (text: string) => (said.stderr += text))
    const ended = once(child, 'close').then(() => ({ code: child.exitCode, ...said }))
    this.running.set(child, ended)
    return { child, ended }
  }
}

/** Bubblewrap passes no signal on, so it has a group of its own, which gets it. */
function signal(child: ChildProcessWithoutNullStreams, name: NodeJS.Signals): void {
  if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return
  process.kill(child.spawnfile === 'bwrap' ? -child.pid : child.pid, name)
}

/** A client of `loom serve`. A refusal rejects with its message, and its `code` and `status`. */
export class Served {
  readonly stop: () => Promise<Ended>
  private readonly url: string

  constructor(url: string, stop: Served['stop']) {
    this.url = url
    this.stop = stop
  }

  async call<Name extends OperationName>(name: Name, input: Input<Name>): Promise<Output<Name>> {
    const { method, path } = splitRoute(contract[name].route)
    const fields = new Map(Object.entries(input as Record<string, string>))
    const filled = path.replace(/:(\w+)/g, (_, key: string) => {
      const value = encodeURIComponent(fields.get(key) ?? '')
      fields.delete(key)
      return value
    })
    const response = await (['GET', 'DELETE'].includes(method)
      ? this.request(`${filled}?${new URLSearchParams([...fields]).toString()}`, { method })
      : this.request(filled, { method, body: JSON.stringify(Object.fromEntries(fields)) }))
    return (await response.json()) as Output<Name>
  }

  /** Rejects where the message is not taken. Otherwise it was acknowledged, and the turn has ended. */
  async turn(session_id: string, text: string, approves?: (prompt: Prompt) => boolean): Promise<TurnResult> {
    const listening = new AbortController()
    const { body } = await this.request('/events', { signal: listening.signal })
    try {
      await this.call('sessions.send', { session_id, text })
      const events: LoomEvent[] = []
      const parser = createParser({ onEvent: ({ data }) => events.push(JSON.parse(data) as LoomEvent) })
      for await (const piece of body?.pipeThrough(new TextDecoderStream()) ?? []) {
        parser.feed(piece)
        for (const event of events.splice(0).filter((each) => each.session_id === session_id)) {
          if (event.type === 'turn_ended') return event
          if (event.type === 'prompt' && approves)
            await this.call('sessions.approve', {
              session_id,
              id: event.prompt.id,
              approved: approves(event.prompt),
            })
        }
      }
      throw new Error('The server went away during the turn')
    } finally {
      listening.abort()
    }
  }

  private async request(path: string, init: RequestInit): Promise<Response> {
    const response = await fetch(this.url + path, { ...init, headers: { Authorization: `Bearer ${TOKEN}` } })
    if (response.ok) return response
    const { message, code } = ErrorBody.parse(await response.json()).error
    throw Object.assign(new Error(message), { code, status: response.status })
  }
}
