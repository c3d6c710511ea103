import { randomUUID } from 'node:crypto'
import { oneAtATime } from '../one-at-a-time'
import type { Destination } from '../policy/request'
import { authorize, type Gate, type Permit, type Refusal, THE_USER } from './authorize'

/** All that was decided for one call: the call itself, then each server that it goes on to. */
export class Decisions {
  private readonly entries = new Set<string>()
  /** The user's answers, so that one call asks about a server once. */
  private readonly answers = new Map<string, string | undefined>()
  /** Not the call's id, which a call of another session may have too. */
  private readonly queue = randomUUID()
  private readonly gate: Gate
  private readonly callId: string
  private tool = 'network'
  private first: string | undefined

  constructor(gate: Gate, callId: string) {
    this.gate = gate
    this.callId = callId
  }

  get lines(): string[] {
    return [...this.entries]
  }

  noteCall(verdict: Permit | Refusal): void {
    this.note(verdict)
    if ('refusal' in verdict || !verdict.request.destination) return
    this.tool = verdict.request.tool
    this.first = keyOf(verdict.request.destination)
    if (verdict.by === THE_USER) this.answers.set(this.first, undefined)
  }

  /** Resolves to the reason where the call may not go there. */
  reach(destination: Destination): Promise<string | undefined> {
    const key = keyOf(destination)
    // A command may open many connections at once.
    return oneAtATime(`${this.queue} ${key}`, async () => {
      const known = this.answers.get(key)
      if (known !== undefined) return known
      const { host, port, url } = destination
      const place = port === 80 || port === 443 ? host : `${host}:${port}`
      const line =
        this.tool === 'network' ? `The command wants to connect to ${place}` : `Go on to ${url ?? place}`
      const approved: Gate = { ...this.gate, approve: async () => ({ approved: true }) }
      const verdict = await authorize(this.answers.has(key) ? approved : this.gate, {
        callId: this.callId,
        title: `Connect to ${place}`,
        request: { tool: this.tool, effects: ['network'], paths: [], destination },
        proposed: {
          preview: { type: 'list', lines: [line] },
          run: async () => ({ text: line, summary: line }),
        },
      })
      const refusal = 'refusal' in verdict ? verdict.refusal : undefined
      if (verdict.by === THE_USER) this.answers.set(key, refusal)
      if (key !== this.first || refusal) this.note(verdict, ` ${place}`)
      return refusal
    })
  }

  private note(verdict: Permit | Refusal, subject = ''): void {
    this.entries.add(`${'refusal' in verdict ? 'Denied' : 'Allowed'}${subject}: ${verdict.by}`)
  }
}

/** A private server is approved for one port. A public one may move from http to https. */
function keyOf({ host, port, privateAddress }: Destination): string {
  return privateAddress === undefined ? host : `${host}:${port}`
}
