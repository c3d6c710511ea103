import type { ServerContext } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { isUnderWay, type TaskEvent, type TaskView } from '@shared/tasks'
import { short, stateOf, stateText, TaskState } from './task-state'
import { defineTool, READS, TaskId, textOf } from './tool'

/** Most clients give up on a call after a minute. */
const USUAL_SECONDS = 45
const MAX_EVENTS = 50
/** Another process cannot announce its events here. */
const POLL_MS = 500
const HEARTBEAT_MS = 10_000
/** A client repeats one call with replies only so often: the SDK's does it ten times. */
const MAX_ROUNDS = 5

/** What a call that is repeated with a reply takes over from the one before. */
const Round = z
  .string()
  .transform((state) => state.split(' ').map(Number))
  .pipe(z.tuple([z.number(), z.number(), z.number(), z.number()]))
  .transform(([round, deadline, notified, progress]) => ({ round, deadline, notified, progress }))

export const waitForTask = defineTool({
  name: 'wait_for_task',
  description:
    'Follow a task. Returns when it ends (with its result), when it needs the user, or after `seconds`, with the events since `cursor`. Call it again with the new cursor until the task has ended. Approvals are put to the user during this call.',
  annotations: { title: 'Wait for a task', ...READS },
  input: z.strictObject({
    task_id: TaskId,
    cursor: z.int().min(0).default(0).describe('From the call before. 0 gives all events'),
    seconds: z
      .number()
      .min(0)
      .max(600)
      .default(USUAL_SECONDS)
      .describe("Keep it below your client's time-out"),
  }),
  output: TaskState.extend({
    events: z.array(z.object({ seq: z.number(), type: z.string(), text: z.string() })),
    cursor: z.number(),
    more_events: z.boolean(),
  }),

  async run({ task_id, cursor, seconds }, { service, leave, person, context }) {
    const { mcpReq } = context
    const first = { round: 0, deadline: Date.now() + seconds * 1000, notified: cursor, progress: 0 }
    const { round, deadline, ...earlier } = Round.catch(first).parse(mcpReq.requestState())
    const progress = new Progress(context, earlier)
    const events: TaskEvent[] = []
    const last = (): number => events.at(-1)?.seq ?? cursor
    await person.deliver(service, await leave.task(task_id), context)

    let wake = (): void => {}
    const unsubscribe = service.subscribe(({ type, session_id }) => {
      if (session_id === task_id && (type === 'task' || type === 'turn_ended')) wake()
    })
    let task: TaskView
    let more_events: boolean
    try {
      for (;;) {
        const woken = new Promise<void>((resolve) => {
          wake = resolve
          setTimeout(resolve, Math.min(POLL_MS, Math.max(0, deadline - Date.now()))).unref()
        })
        // The status is read before the log, so the log of a task that has ended is whole.
        task = await service.call('tasks.get', { task_id })
        const page = await service.call('tasks.log', { task_id, cursor: String(last()), limit: MAX_EVENTS })
        const room = MAX_EVENTS - events.length
        more_events = page.items.length > room || page.next_cursor !== null
        events.push(...page.items.slice(0, room))
        if (more_events || !isUnderWay(task.status) || isHeldUp(task, events)) break
        if (task.prompts.length > 0 && round >= MAX_ROUNDS) break
        const state = [round + 1, deadline, progress.notified, progress.count].join(' ')
        const asking = await person.ask(service, task, context, state)
        if (asking) return asking
        if (Date.now() >= deadline) break
        // Only here: a client takes a notification that arrives together with the result for a stray one.
        await progress.tell(events, task)
        await woken
        mcpReq.signal.throwIfAborted()
      }
    } finally {
      unsubscribe()
    }

    const state = await stateOf(service, task)
    const lines = events.map(({ seq, type, text }) => ({ seq, type, text: short(text) }))
    const again = more_events
      ? `There are more events: call again with cursor ${last()}.`
      : `Cursor: ${last()}`
    return {
      data: { ...state, events: lines, cursor: last(), more_events },
      text: textOf(...lines.map(({ text }) => `- ${text}`), again, `\n${stateText(state)}`),
    }
  },
})

/** It has newly come to a stop that this call cannot end. The next call waits that out, so that no agent spins. */
function isHeldUp({ status, elsewhere }: TaskView, events: TaskEvent[]): boolean {
  const cause = status === 'paused' ? 'paused' : status === 'waiting' && elsewhere ? 'asked' : undefined
  return events.some(({ type }) => type === cause)
}

/** One notification for each event while the call waits, and one now and then while a step takes long, for a client that asked for them. */
class Progress {
  notified: number
  count: number
  private lastAt = Date.now()
  private readonly request: ServerContext['mcpReq']

  constructor({ mcpReq }: ServerContext, earlier: { notified: number; progress: number }) {
    this.request = mcpReq
    this.notified = earlier.notified
    this.count = earlier.progress
  }

  async tell(events: TaskEvent[], { status }: TaskView): Promise<void> {
    for (const { seq, text } of events.filter((event) => event.seq > this.notified)) {
      this.notified = seq
      await this.send(short(text))
    }
    if (Date.now() - this.lastAt >= HEARTBEAT_MS) await this.send(`The task is still ${status}.`)
  }

  private async send(message: string): Promise<void> {
    const progressToken = this.request._meta?.progressToken
    this.lastAt = Date.now()
    if (progressToken === undefined) return
    const params = { progressToken, progress: ++this.count, message }
    await this.request.notify({ method: 'notifications/progress', params })
  }
}
