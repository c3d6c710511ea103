import { callsOf, type Notice } from '@shared/messages'
import { settleOpenCalls } from '../../agent/settle'
import { Transcript } from '../../agent/transcript'
import { LoomError } from '../../errors'
import { oneAtATime } from '../../one-at-a-time'
import { BUILT_IN_TOOLS } from '../../tools/registry'
import type { Engine } from '../engine'

/**
 * Runs `work` as the session's only writer, on a valid history. Resolves to undefined, without running it, if
 * another process has the session.
 */
export function withLease<Result>(
  engine: Engine,
  sessionId: string,
  work: (transcript: Transcript) => Promise<Result>,
): Promise<Result | undefined> {
  const { store, hub, log } = engine
  return oneAtATime(`${engine.id} ${sessionId}`, async () => {
    const lease = await store.leases.acquire(sessionId)
    if (lease === 'held_elsewhere') return undefined
    try {
      const transcript = await Transcript.load(store, sessionId, (event) => hub.emit(sessionId, event))
      const wasBusy = lease === 'abandoned' && !hadEnded(transcript)
      await closeTurn(engine, transcript, wasBusy ? cutOff() : undefined)
      if (wasBusy) await store.sessions.setUnread(sessionId, 'failed')
      return await work(transcript)
    } finally {
      // A lease that cannot be given back is still ours to take again, and ends with this process.
      await store.leases
        .release(sessionId)
        .catch((error: unknown) => log.error('Cannot release a session', error))
    }
  })
}

/** Leaves no call without a result and nothing in the inbox, and records the failure if there was one. */
export async function closeTurn(
  { store }: Engine,
  transcript: Transcript,
  failure?: LoomError,
  failed_compaction?: Notice['failed_compaction'],
): Promise<void> {
  await settleOpenCalls(store, transcript, BUILT_IN_TOOLS)
  await transcript.deliverInbox()
  if (failure)
    await transcript.append({ role: 'notice', text: failure.message, error: failure.info, failed_compaction })
}

function hadEnded({ history }: Transcript): boolean {
  const last = history.findLast((body) => body.role !== 'notice' || body.error)
  if (last?.role === 'assistant') return callsOf(last).length === 0
  return last === undefined || last.role === 'notice'
}

function cutOff(): LoomError {
  return new LoomError(
    'internal',
    'Loom was closed in the middle of this turn. Everything shown as done is kept.',
  )
}
