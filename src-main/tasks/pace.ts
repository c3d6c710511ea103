import { EventEmitter, once } from 'node:events'
import type { Usage } from '@shared/messages'
import type { Effort } from '@shared/tasks'
import { counted } from '@shared/words'
import { LoomError } from '../errors'
import type { TaskRecord } from './record'

/** How much of the effort a kill can lose, in seconds of running. */
const SAVE_EVERY_S = 2

const LIMITS: Record<keyof Effort, { key: string; words(limit: number): string }> = {
  steps: { key: 'max_steps', words: (limit) => counted(limit, 'step') },
  tokens: { key: 'max_tokens', words: (limit) => counted(limit, 'token') },
  seconds: {
    key: 'max_minutes',
    words: (limit) => (limit % 60 === 0 ? counted(limit / 60, 'minute') : counted(limit, 'second')),
  },
}

/** Holds a task while it is paused, and keeps it within its budget. */
export class Pace {
  private readonly record: TaskRecord
  private readonly signal: AbortSignal
  private readonly events = new EventEmitter().setMaxListeners(0)
  private paused = false
  private readAt = performance.now()
  private savedAt: number

  constructor(record: TaskRecord, signal: AbortSignal) {
    this.record = record
    this.signal = signal
    this.savedAt = record.state.spent.seconds
  }

  async unpaused(): Promise<void> {
    const { signal } = this
    while (this.paused) await once(this.events, 'resumed', { signal }).catch(() => signal.throwIfAborted())
    signal.throwIfAborted()
  }

  /** A step is counted before its request, so that parallel subtasks cannot pass the limit together. */
  async beforeStep(): Promise<void> {
    await this.unpaused()
    this.readClock()
    for (const kind of ['steps', 'tokens', 'seconds'] as const) this.require(kind)
    this.add('steps', 1)
  }

  count({ input_tokens, cache_read_tokens, output_tokens }: Usage): void {
    this.add('tokens', Math.max(0, input_tokens - cache_read_tokens) + output_tokens)
  }

  /** To be called before the task starts or stops waiting. */
  readClock(): void {
    const now = performance.now()
    if (!this.paused && this.record.state.status === 'running')
      this.add('seconds', (now - this.readAt) / 1000)
    this.readAt = now
  }

  /** Throws once the time is up, so that it also ends a step that hangs. */
  async tick(paused: boolean): Promise<void> {
    const { record } = this
    this.readClock()
    this.require('seconds')
    if (paused !== this.paused) {
      this.paused = paused
      if (paused) return record.log('paused', 'Paused. The steps under way finish, and no other begins.')
      this.events.emit('resumed')
      return record.log('resumed', 'The task goes on.')
    }
    if (record.state.spent.seconds - this.savedAt < SAVE_EVERY_S) return
    this.savedAt = record.state.spent.seconds
    await record.update({})
  }

  private add(kind: keyof Effort, amount: number): void {
    const { state } = this.record
    state.spent = { ...state.spent, [kind]: Math.round((state.spent[kind] + amount) * 1000) / 1000 }
  }

  private require(kind: keyof Effort): void {
    const { spent, budget } = this.record.state
    if (spent[kind] < budget[kind]) return
    const { key, words } = LIMITS[kind]
    throw new LoomError(
      'task_failed',
      `It used up its budget of ${words(budget[kind])}. Resume it, which counts anew. For new tasks, raise tasks.${key}.`,
    )
  }
}
