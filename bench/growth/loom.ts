import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { stringify } from 'yaml'
import { z } from 'zod'
import type { Step } from '../../e2e/model-server'
import { outDir, root } from '../../scripts/lib/paths.mjs'
import type { Asked, Model } from './model'

const TOKEN = 'benchmark'
const PATIENCE_MS = 120_000
const PROBE = ['--import', pathToFileURL(join(root, 'bench/growth/probe.mjs')).href]

const Gauges = z.object({ cpuMs: z.number(), peakMiB: z.number(), rssMiB: z.number(), liveMiB: z.number() })
export type Gauges = z.infer<typeof Gauges>

/** Of a piece of work in a running process, so without its start. `peakMiB` is the whole process's. */
export interface Cost {
  ms: number
  cpuMs: number
  peakMiB: number
}

export interface Place {
  home: string
  workspace: string
}

/** One process of the built `loom`, with the model that it asks. */
export class Loom {
  private readonly child: ChildProcess
  private readonly model: Model
  private readonly workspace: string
  private readonly exited: Promise<unknown>
  private asked: Asked | undefined
  private url = ''
  private said = ''

  private constructor({ home, workspace }: Place, model: Model, args: string[]) {
    mkdirSync(workspace, { recursive: true })
    mkdirSync(home, { recursive: true })
    const config = { models: { main: model.entry }, permissions: { mode: 'auto', sandbox: 'off' } }
    writeFileSync(join(home, 'config.yaml'), stringify(config))
    this.model = model
    this.workspace = workspace
    this.child = spawn(process.execPath, [...PROBE, join(outDir, 'main/cli.js'), ...args], {
      cwd: workspace,
      env: environmentFor(home),
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    })
    this.child.stderr?.on('data', (text) => (this.said += String(text)))
    this.exited = once(this.child, 'exit')
  }

  /** A turn of `loom cowork`, which waits for its first reply. */
  static async cowork(place: Place, model: Model): Promise<Loom> {
    const loom = new Loom(place, model, ['cowork', '-p', 'Go', '--json'])
    loom.child.stdout?.resume()
    loom.asked = await loom.unlessEnded(model.next())
    return loom
  }

  static async serve(place: Place, model: Model): Promise<Loom> {
    const loom = new Loom(place, model, ['serve'])
    const printed: unknown[] = await loom.unlessEnded(once(loom.child.stdout ?? loom.child, 'data'))
    loom.url = new URL(String(printed[0])).origin
    return loom
  }

  /** The latest request for a step. */
  get heard(): string {
    return String(this.asked?.body)
  }

  /** `collects` first frees all garbage. */
  async gauges(collects = false): Promise<Gauges> {
    this.child.send(collects)
    const answer: unknown[] = await this.unlessEnded(once(this.child, 'message'))
    return Gauges.parse(answer[0])
  }

  async costOf(work: () => Promise<unknown>): Promise<Cost> {
    const before = await this.gauges()
    const start = performance.now()
    await work()
    const ms = performance.now() - start
    const { cpuMs, peakMiB } = await this.gauges()
    return { ms, cpuMs: cpuMs - before.cpuMs, peakMiB }
  }

  /** Gives the work that sends this reply and waits for the next request. */
  stepWith(step: Step): () => Promise<void> {
    const send = this.asked?.prepare(step)
    return async () => {
      send?.()
      this.asked = await this.unlessEnded(this.model.next())
    }
  }

  async request(route: string, body?: object): Promise<string> {
    const response = await fetch(this.url + route, {
      method: body ? 'POST' : 'GET',
      headers: { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
    })
    const text = await response.text()
    if (!response.ok) throw new Error(`${route} failed: ${text}`)
    return text
  }

  async newSession(): Promise<string> {
    const session = await this.request('/sessions', { workspace: this.workspace })
    return z.object({ id: z.string() }).parse(JSON.parse(session)).id
  }

  /** Resolves at the turn's first request. */
  async beginTurn(session: string, text = 'Go on'): Promise<void> {
    await this.request(`/sessions/${session}/messages`, { text, mentions: true })
    this.asked = await this.unlessEnded(this.model.next())
  }

  async endTurn(session: string): Promise<void> {
    const headers = { authorization: `Bearer ${TOKEN}` }
    const events = await fetch(`${this.url}/events?until=turn_ended`, { headers })
    this.asked?.prepare({ text: 'Done.' })()
    const last = (await events.text()).trim().split('\n').at(-1) ?? ''
    if (!last.includes('"completed"') || !last.includes(session)) throw new Error(`A turn failed: ${last}`)
  }

  async close(): Promise<void> {
    if (this.url) this.child.kill()
    else this.asked?.prepare({ text: 'Done.' })()
    await this.exited
    this.model.close()
  }

  private unlessEnded<Result>(work: Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      const fail = (): void => reject(new Error(`Loom ended early, or did not go on. ${this.said}`))
      // A server outlives a turn that failed, whose next request would be awaited for ever.
      const limit = setTimeout(() => this.child.kill(), PATIENCE_MS).unref()
      this.child.once('exit', fail)
      work.then(resolve, reject).finally(() => {
        clearTimeout(limit)
        this.child.off('exit', fail)
      })
    })
  }
}

export function environmentFor(home: string): NodeJS.ProcessEnv {
  const quiet = { LOOM_KEY_STORAGE: 'file', LOOM_LOCAL_SERVERS: 'none', LOOM_KEEP_AWAKE: 'off' }
  return { ...process.env, ...quiet, LOOM_HOME: home, LOOM_TOKEN: TOKEN }
}

/** Work that went wrong would be quick. */
export function demandIn(text: string, wanted: string): void {
  if (!text.includes(wanted)) throw new Error(`"${wanted}" is missing from: ${text.slice(-600)}`)
}

export function calling(name: string, input: object): Step {
  return { calls: [{ name, arguments: input }] }
}
