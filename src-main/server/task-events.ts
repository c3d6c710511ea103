import { once } from 'node:events'
import type { ServerResponse } from 'node:http'
import { isUnderWay, type TaskEvent } from '@shared/tasks'
import { toLoomError } from '../errors'
import type { Service } from '../service/service'
import { frameOf, lastEventId, openStream, wrongEventId } from './event-stream'

/** Another process cannot announce its events here, or its own death. */
const POLL_MS = 500
/** Only that many digits fit a cursor. A longer id is of another stream. */
const MAX_DIGITS = 15

/**
 * Sends a task's stored log until the task has ended, or up to an event of a type in `until`. It rejects only before the
 * headers. It reads from the store as fast as the client takes it, so a slow one holds up nothing and misses nothing.
 */
export async function streamTaskEvents(
  service: Service,
  task_id: string,
  until: string[],
  response: ServerResponse,
): Promise<void> {
  let cursor = String(lastEventId(response.req) ?? 0)
  if (cursor.length > MAX_DIGITS) throw wrongEventId()
  const hasEnded = async (): Promise<boolean> =>
    !isUnderWay((await service.call('tasks.get', { task_id })).status)
  const gone = new AbortController()
  response.once('close', () => gone.abort())

  /** Gives the last event that it sent. */
  async function sendNews(): Promise<TaskEvent | undefined> {
    for (;;) {
      const { items, next_cursor } = await service.call('tasks.log', { task_id, cursor })
      const end = items.findIndex(({ type }) => until.includes(type))
      const news = end === -1 ? items : items.slice(0, end + 1)
      const last = news.at(-1)
      if (!last) return undefined
      cursor = String(last.seq)
      if (!response.write(news.map((event) => frameOf(event).text).join('')))
        await once(response, 'drain', { signal: gone.signal })
      if (next_cursor === null || end !== -1) return last
    }
  }

  // The status is read before the log, so the log of a task that has ended is whole.
  let isOver = await hasEnded()
  if (!openStream(response)) return
  let announce = (): void => {}
  const unsubscribe = service.subscribe(({ type, session_id }) => {
    if (type === 'task' && session_id === task_id) announce()
  })
  try {
    while (!gone.signal.aborted) {
      const announced = new Promise<boolean>((resolve) => {
        announce = () => resolve(true)
        setTimeout(resolve, POLL_MS, false).unref()
      })
      const last = await sendNews()
      if (isOver || (last && until.includes(last.type))) break
      if (last?.type === 'ended' || !(await announced)) isOver = await hasEnded()
    }
  } catch (error) {
    if (!gone.signal.aborted)
      response.write(`event: error\ndata: ${JSON.stringify({ error: toLoomError(error).info })}\n\n`)
  } finally {
    unsubscribe()
    response.end()
  }
}
