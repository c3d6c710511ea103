import type { Step } from '../../../e2e/model-server'
import { startLoom } from './driver'

/** A session in which no call asks, with short ways to move about in its history. */
export async function startHistory(options: Parameters<typeof startLoom>[0] = {}) {
  const started = await startLoom({ mode: 'auto', ...options })
  const { loom, server } = started
  const { service, id: session_id } = loom
  const messages = async () => (await loom.view()).messages.items

  async function seqOf(text: string): Promise<number> {
    const message = (await messages()).find(({ body }) => body.role === 'user' && body.text === text)
    if (!message) throw new Error(`"${text}" is not on the current branch`)
    return message.seq
  }

  return {
    ...started,
    service,
    session_id,
    messages,
    seqOf,
    /** A turn with one step for each list of calls, which ends with "Re TEXT". */
    async say(text: string, ...steps: NonNullable<Step['calls']>[]) {
      server.script(...steps.map((calls) => ({ calls })), { text: `Re ${text}` })
      await loom.send(text)
      const { error } = await loom.next('turn_ended')
      if (error) throw new Error(error.message)
    },
    rewind: async (text: string) =>
      service.call('sessions.rewind', { session_id, message: await seqOf(text) }),
    branches: async () => (await service.call('sessions.branches', { session_id })).items,
    timeline: async () => (await service.call('sessions.timeline', { session_id })).items,
    switchTo: (head = 0) => service.call('sessions.switch_branch', { session_id, head }),
    /** The texts of the latest request, one a line. */
    sent: () => (server.requests.at(-1)?.messages ?? []).flatMap(({ text }) => text || []).join('\n'),
  }
}
