import { expect } from 'vitest'
import type { SeenRequest, Step } from '../../../e2e/model-server'
import { startLoom } from './driver'

export const WINDOW = 8192

/** About `length` characters of prose that no other name gives. */
export function prose(name: string, length: number): string {
  const line = `The ledger of ${name} lists wool, flax and thread for the spring order.\n`
  return line.repeat(Math.ceil(length / line.length))
}

/** Loom on a model whose server refuses more than 8,192 tokens, and writes each summary that it is asked for. */
export async function startSmall(options: Parameters<typeof startLoom>[0] = {}) {
  const sideReply = (): Step => ({ text: 'NOTES: ledgers were read.' })
  const started = await startLoom({
    model: { context_window: WINDOW },
    ...options,
    traits: { contextWindow: WINDOW, countsTools: true, sideReply, ...options.traits },
  })
  const { server, loom } = started
  const steps = (): SeenRequest[] => server.requests.filter(({ purpose }) => !purpose)
  return {
    ...started,
    steps,
    summaries: () => server.requests.filter(({ purpose }) => purpose === 'summary'),
    compactions: () => loom.notices.flatMap(({ compaction }) => compaction ?? []),
    heard: () => textIn(steps().at(-1)),
    async say(text: string, ...script: Step[]) {
      server.script(...script)
      await loom.send(text)
      return loom.next('turn_ended')
    },
    async compact(focus?: string) {
      await loom.service.call('sessions.compact', { session_id: loom.id, focus })
      return loom.next('turn_ended')
    },
  }
}

export function textIn(request: SeenRequest | undefined): string {
  return (request?.messages ?? []).map(({ text }) => text).join('\n')
}

/** On the wire, cache markers aside. */
export function expectToExtend(later: SeenRequest, earlier: SeenRequest): void {
  const [before, after] = [earlier, later].map(({ body }) => {
    const { system, instructions, tools, messages, input } = body
    const plain = (value: unknown) =>
      JSON.stringify(value, (key, field) => (key === 'cache_control' ? undefined : field))
    return { fixed: plain([system, instructions, tools]), messages: plain(messages ?? input) }
  })
  expect(after?.fixed).toBe(before?.fixed)
  const start = before?.messages.slice(0, -1) ?? ''
  expect(after?.messages.slice(0, start.length)).toBe(start)
}
