import type { Prompt } from '@shared/prompts'
import type { TurnStatus } from '@shared/sessions'
import { type Effort, NO_EFFORT, type Subtask, type Task, type TaskEvent } from '@shared/tasks'
import { LoomError } from '../errors'
import type { Store } from '../store/store'
import type { TaskState, TaskUpdate } from '../store/tasks'
import { cutLine, flatten } from '../workspace/lines'
import { atRest, isOpen, outdated, renewed } from './graph'
import { builtOnPartial, haltOf } from './process/order'

const MAX_EVENT_CHARS = 500

type Listener = (change: { task: Task; event?: TaskEvent }) => void
type News = [type: TaskEvent['type'], text: string]

/** A running task's state. Each change is stored with its event, and only then announced. */
export class TaskRecord {
  readonly goal: string
  readonly state: TaskState
  plan: Subtask[]
  /** What each open prompt is about. */
  private readonly asked = new Map<string, { what: string; subtask: string | null }>()
  private readonly save: (update: Omit<TaskUpdate, 'state'>) => Promise<void>

  private constructor(store: Store, loaded: Awaited<ReturnType<Store['tasks']['load']>>, listener: Listener) {
    this.goal = loaded.task.goal
    this.state = loaded.state
    this.plan = loaded.subtasks
    this.save = async ({ event, ...update }) => {
      const short = event && { ...event, text: cutLine(flatten(event.text), MAX_EVENT_CHARS) }
      listener(await store.tasks.save(loaded.task.id, { ...update, event: short, state: { ...this.state } }))
    }
  }

  static async load(store: Store, id: string, listener: Listener): Promise<TaskRecord> {
    return new TaskRecord(store, await store.tasks.load(id), listener)
  }

  subtask(id: string): Subtask {
    const subtask = this.plan.find((each) => each.id === id)
    if (!subtask) throw new LoomError('internal', `The plan has no subtask "${id}".`)
    return subtask
  }

  log(...news: News): Promise<void> {
    return this.update({}, ...news)
  }

  update(patch: Partial<TaskState>, ...[type, text]: News | []): Promise<void> {
    Object.assign(this.state, patch)
    return this.save({ event: type && { type, text: text ?? '', subtask: null } })
  }

  put(subtask: Subtask, ...[type, text]: News | []): Promise<void> {
    this.plan = this.plan.map((each) => (each.id === subtask.id ? subtask : each))
    return this.save({ subtasks: [subtask], event: type && { type, text: text ?? '', subtask: subtask.id } })
  }

  setPlan(plan: Subtask[], patch: Partial<TaskState>, ...[type, text]: News): Promise<void> {
    this.plan = plan
    Object.assign(this.state, patch)
    return this.save({ plan, event: { type, text, subtask: null } })
  }

  /** Takes the prompt that has opened, or the id of one that has closed. */
  notePrompt(prompt: Prompt | string, isWaiting: boolean): Promise<void> {
    this.state.status = isWaiting ? 'waiting' : 'running'
    if (typeof prompt === 'string') {
      const { what = 'you', subtask = null } = this.asked.get(prompt) ?? {}
      this.asked.delete(prompt)
      const text = `No longer waiting for: ${what}`
      return this.save({ event: { type: 'answered', text, subtask, prompt_id: prompt } })
    }
    const what = prompt.type === 'approval' ? prompt.title : prompt.question
    const { label = 'Task', subtask = null } = prompt.source ?? {}
    this.asked.set(prompt.id, { what, subtask })
    const text = `${label} needs you: ${what}`
    return this.save({ event: { type: 'asked', text, subtask, prompt_id: prompt.id } })
  }

  /** After a failure, retries and the budget count anew. After a kill both go on, but a new model gets its own retries. */
  resume(budget: Effort = this.state.budget, hasNewModel = false): Promise<void> {
    const { status } = this.state
    if (status === 'completed')
      throw new LoomError('invalid_input', 'This task has been completed meanwhile.')
    // A critical phase's failure is the task's, also where a kill came before the task could end.
    const afresh = status === 'failed' || haltOf(this.plan) !== undefined
    const isRenewed = afresh || hasNewModel
    const stale = isRenewed ? builtOnPartial(this.plan) : new Set<string>()
    const plan = this.plan.map((subtask) => {
      if (stale.has(subtask.id)) return outdated(subtask, Date.now())
      return isRenewed && isOpen(subtask) ? renewed(subtask) : atRest(subtask)
    })
    const again = stale.size > 0 ? ` These had partial results, and run again: ${[...stale].join(', ')}.` : ''
    const patch = {
      status: 'running',
      reason: null,
      budget,
      ...(afresh && { spent: NO_EFFORT, replans: 0 }),
    } as const
    return this.setPlan(plan, patch, 'resumed', `The task goes on.${again}`)
  }

  end(status: TurnStatus, reason: string | null): Promise<void> {
    const text = `The task ${status === 'interrupted' ? 'was interrupted' : status}. ${reason ?? ''}`
    return this.setPlan(this.plan.map(atRest), { status, reason }, 'ended', text)
  }
}
