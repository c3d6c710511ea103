import { z } from 'zod'
import { LoomEvent, SessionEvent } from './events'
import { Empty, InSession, InTask, operation } from './operation'
import { TaskEvent } from './tasks'

/** Events were missed. Get the session again, and apply those after its `event_seq`. The stream goes on after `seq`. */
export const StreamReset = z.object({ type: z.literal('reset'), seq: z.number(), text: z.string() })
export type StreamReset = z.infer<typeof StreamReset>

export const ServerEvent = z.union([LoomEvent, StreamReset])
export type ServerEvent = z.infer<typeof ServerEvent>

/** Event types with commas between them. The stream ends after the first such event. */
function until(types: string[]): { until: z.ZodOptional<z.ZodString> } {
  const type = `(${types.join('|')})`
  const list = new RegExp(`^${type}(,${type})*$`)
  return {
    until: z
      .string()
      .regex(list, `Expected some of ${types.join(', ')}`)
      .optional(),
  }
}

const LIVE = until([...SessionEvent.options.map(({ shape }) => shape.type.value), 'reset'])

/** HTTP's server-sent events. The output is the `data` of each, and its `seq` is the `id` to resume after. */
export const streams = {
  /** Of all sessions, from now on. While one `attends`, a command that asks for input waits for its answer. */
  'events.stream': operation(
    'GET /events',
    Empty.extend({ ...LIVE, attends: z.enum(['true', 'false']).optional() }),
    ServerEvent,
  ),
  /** From the session's start, until it is deleted. */
  'sessions.events': operation('GET /sessions/:session_id/events', InSession.extend(LIVE), ServerEvent),
  /** The task's stored log from its start, until it has ended. */
  'tasks.events': operation(
    'GET /tasks/:task_id/events',
    InTask.extend(until(TaskEvent.shape.type.options)),
    TaskEvent,
  ),
}

/** So long at most is a stream silent. Clients and proxies drop a connection that says nothing. */
export const KEEP_ALIVE_MS = 15_000
