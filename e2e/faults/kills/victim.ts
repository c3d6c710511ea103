import { setTimeout as sleep } from 'node:timers/promises'
import { createParser } from 'eventsource-parser'
import { expect } from 'vitest'
import type { LoomEvent } from '@shared/events'
import { callsOf, type MessageBody } from '@shared/messages'
import { CliRun } from '../../../src-main/cli/testing/run-cli'
import { requester, TOKEN } from '../../../src-main/server/testing/serve'
import { pause, until } from './aim'
import type { Scene, Stage } from './scene'

const QUEUED_MESSAGES = 30
const QUEUE_EVERY_MS = 20

/** A message as the facts that a client may have been told of it. */
export function factsOf(body: MessageBody): string[] {
  if (body.role === 'assistant') return callsOf(body).map(({ id }) => `call ${id}`)
  return [`${body.role} ${body.text}`]
}

/** The built Loom, at work until it is killed. */
export class Victim {
  /** It reported its work as done before the kill. */
  isDone = false
  readonly ended: Promise<unknown>
  /** The facts that it has answered with 2xx. */
  private readonly answered: string[] = []
  private readonly heard: LoomEvent[] = []
  private readonly clients: Promise<unknown>[] = []
  private readonly run: CliRun
  private said: string | undefined
  private isStruck = false

  constructor(stage: Stage, args: string[]) {
    this.run = new CliRun(stage, args, { ...stage.env, [stage.mark]: '1', LOOM_TOKEN: TOKEN })
    this.run.child.stdin.end()
    this.ended = this.run.ended
  }

  /** Has the command line or the server do the same work, as the draw says. */
  static doing(
    stage: Stage,
    args: string[],
    overHttp: (post: Post, victim: Victim) => Promise<unknown>,
  ): Victim {
    if (stage.draw.via === 'cli') return new Victim(stage, args)
    const victim = new Victim(stage, ['serve', '--port', '0'])
    victim.asClient(async () => {
      await overHttp(await victim.connect(), victim)
      victim.isDone = true
    })
    return victim
  }

  /** Over HTTP, more messages keep coming during the turn. */
  static inTurn(scene: Scene, text: string): Victim {
    const args = ['cowork', '--resume', scene.session, '-p', text, '--json', '--permission-mode', 'auto']
    const victim = Victim.doing(scene, args, async (post, { answered, ended }) => {
      for (let sent = 0; sent <= QUEUED_MESSAGES; sent++) {
        const words = sent === 0 ? text : `Also this (${sent})`
        await post(`/sessions/${scene.session}/messages`, { text: words })
        answered.push(`user ${words}`)
        await sleep(QUEUE_EVERY_MS)
      }
      await ended
    })
    victim.said = text
    return victim
  }

  get wasKilled(): boolean {
    return this.run.child.signalCode === 'SIGKILL'
  }

  /** All that it showed as stored, in the form of `factsOf`. */
  get acknowledged(): string[] {
    const messages = this.heard.flatMap((event) => (event.type === 'message' ? event.message.body : []))
    const lines = this.run.stdout.startsWith('{"type"') ? this.run.events : []
    const printed = lines.flatMap(({ type, id, text, compaction }) => {
      if (type === 'start') return this.said === undefined ? [] : `user ${this.said}`
      if (type === 'tool_call') return `call ${String(id)}`
      if (type === 'tool_result') return `tool ${String(text)}`
      return compaction ? `notice ${String(text)}` : []
    })
    return [...this.answered, ...messages.flatMap(factsOf), ...printed]
  }

  /** Kills the process alone, as a crash would, a while after the event. Or sooner, once its work is done. */
  async kill(event: Promise<unknown>, delayMs: number): Promise<this> {
    const { child, ended } = this.run
    const aimed = event.then(() => pause(delayMs))
    await Promise.race([aimed, ended, until(() => this.isDone), ...this.clients.map(onlyFailure)])
    this.isStruck = true
    child.kill('SIGKILL')
    await Promise.all([ended, ...this.clients])
    if (!this.wasKilled) expect(this.run.code, this.run.stderr).toBe(0)
    this.isDone ||= !this.wasKilled
    return this
  }

  private async connect(): Promise<Post> {
    await Promise.race([until(() => this.run.stdout.includes('\n')), this.run.ended])
    const request = requester(new URL(this.run.stdout.trim()).origin)
    const { body } = await request('GET', '/events')
    const parser = createParser({ onEvent: ({ data }) => this.heard.push(JSON.parse(data) as LoomEvent) })
    this.asClient(async () => {
      for await (const text of body?.pipeThrough(new TextDecoderStream()) ?? []) parser.feed(text)
    })
    return async (path, input) => {
      const response = await request('POST', path, input)
      const answer = (await response.json()) as Record<string, unknown>
      expect(response.ok, JSON.stringify(answer)).toBe(true)
      return answer
    }
  }

  /** The kill cuts its connection, which fetch reports as a TypeError. */
  private asClient(work: () => Promise<void>): void {
    this.clients.push(
      work().catch((error: unknown) => {
        if (!this.isStruck || !(error instanceof TypeError)) throw error
      }),
    )
  }
}

type Post = (path: string, input: object) => Promise<Record<string, unknown>>

function onlyFailure(work: Promise<unknown>): Promise<never> {
  return new Promise((_resolve, reject) => void work.catch(reject))
}
