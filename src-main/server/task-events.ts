import { once } from 'node:events'
import type { ServerResponse } from 'node:http'
import { isUnderWay, type TaskEvent } from '@shared/tasks'
import { LoomError, toLoomError } from '../errors'
import type { Service } from '../service/service'
import { eventText, openStream } from './event-stream'

export const TASK_EVENTS_ROUTE = '/tasks/:task_id/events'

/** Another process cannot announce its events here, or its own death. */
const POLL_MS = 500
/** Clients and proxies drop a connection that stays silent. */
const KEEP_ALIVE_MS = 15_000

/**
 * Sends a task's stored log after `lastEventId`, until the task has ended. It rejects only before the headers. It reads
 * from the store as fast as the client takes it, so a slow one holds up nothing and misses nothing.
 */
export async function streamTaskEvents(
  service: Service,
  task_id: string,
  lastEventId: string | undefined,
  response: ServerResponse,
): Promise<void> {
  let cursor = lastEventId || '0'
  if (!/^\d{1,15}$/.test(cursor))
    throw new LoomError('invalid_input', 'Last-Event-ID must be the id of an event. Leave it out for all.')
  const hasEnded = async (): Promise<boolean> =>
    !isUnderWay((await service.call('tasks.get', { task_id })).status)
  const gone = new AbortController()
  response.once('close', () => gone.abort())

  /** Gives the last event that it sent. */
  async function sendNews(): Promise<TaskEvent | undefined> {
    for (;;) {
      const { items, next_cursor } = await service.call('tasks.log', { task_id, cursor })
      const last = items.at(-1)
      if (!last) return undefined
      cursor = String(last.seq)
      if (!response.write(items.map(eventText).join('')))
        await once(response, 'drain', { signal: gone.signal })
      if (next_cursor === null) return last
    }
  }

  // The status is read before the log, so the log of a task that has ended is whole.
  let isOver = await hasEnded()
  openStream(response)
  let announce = (): void => {}
  const unsubscribe = service.subscribe(({ type, session_id }) => {
    if (type === 'task' && session_id === task_id) announce()
  })
  const keepAlive = setInterval(() => response.writableNeedDrain || response.write(':\n\n'), KEEP_ALIVE_MS)
  try {
    while (!gone.signal.aborted) {
      const announced = new Promise<boolean>((resolve) => {
        announce = () => resolve(true)
        setTimeout(resolve, POLL_MS, false).unref()
      })
      const last = await sendNews()
      if (isOver) break
      if (last?.type === 'ended' || !(await announced)) isOver = await hasEnded()
    }
  } catch (error) {
    if (!gone.signal.aborted)
      response.write(`event: error\ndata: ${JSON.stringify({ error: toLoomError(error).info })}\n\n`)
  } finally {
    clearInterval(keepAlive)
    unsubscribe()
    response.end()
  }
}
