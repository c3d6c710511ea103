import type { ServerResponse } from 'node:http'
import { canTake, lastEventId, openStream } from './event-stream'
import type { Replay } from './replay'

interface Choice {
  /** Without it, the events of all sessions. */
  session?: { id: string; created_at: number }
  /** The types after which the stream ends. */
  until: string[]
}

/** Sends the engine's events, as fast as the client takes them. */
export function streamLiveEvents(replay: Replay, { session, until }: Choice, response: ServerResponse): void {
  const given = lastEventId(response.req)
  const fromNow = given === undefined && !session ? replay.lastSeq : undefined
  // The start of an older session is not held, which its reader answers with a reset.
  const start = session && session.created_at < replay.startedAt ? 0 : replay.start
  const next = replay.reader(fromNow ?? (given || start), session?.id)
  const last = session ? [...until, 'session_deleted'] : until
  if (!openStream(response, fromNow)) return

  function send(): void {
    for (let frame; canTake(response) && (frame = next());) {
      response.write(frame.text)
      // One that fell behind may wait for an event that it has missed, or know no reset.
      if (frame.fellBehind || last.includes(frame.type)) response.end()
    }
  }
  response.on('drain', send).once('close', replay.watch(send))
  send()
}
