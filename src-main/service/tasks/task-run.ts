import { setMaxListeners } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import type { SessionEvent, TurnResult } from '@shared/events'
import type { PlannedSubtask } from '@shared/plan'
import { TASK_APPROVALS } from '@shared/prompts'
import type { Session } from '@shared/sessions'
import type { Effort } from '@shared/tasks'
import type { Transcript } from '../../agent/transcript'
import { LoomError, messageOf, toLoomError } from '../../errors'
import { oneAtATime } from '../../one-at-a-time'
import type { ProcessRuntime } from '../../processes/runtime'
import { Pace } from '../../tasks/pace'
import { judgePlan } from '../../tasks/process/conform'
import { TaskRecord } from '../../tasks/record'
import { runTask, Stopped } from '../../tasks/run-task'
import { HeldFolder } from '../../workspace/held-folder'
import { noteEnd } from '../attention/unread'
import type { Engine } from '../engine'
import { promptIsGone, Prompts } from '../prompts'
import { withLease } from '../turns/lease'
import { ignoredSettings, processWarnings } from '../turns/notices'
import { recordBackgroundChanges, scheduleSnapshot } from '../turns/snapshots'
import { Tally } from '../turns/tally'
import type { Turns } from '../turns/turns'
import { type Authority, type Caller, POLL_MS, stopWith, type Work } from '../work'
import { Steering } from './steering'
import { createTaskHost } from './task-host'
import { ledgerOf, viewOf } from './view'

const ARCHIVE_WAIT_MS = 20_000

export interface Start {
  isNew?: boolean
  caller?: Caller
  process?: ProcessRuntime
  budget?: Effort
  hasNewModel?: boolean
}

interface Parts {
  record: TaskRecord
  pace: Pace
  steering: Steering
}

/** One run of a task, from its start or a resume to its end. It owns the lease, the abort signal and the prompts. */
export class TaskRun implements Work {
  readonly prompts: Prompts
  private readonly engine: Engine
  private readonly turns: Turns
  private readonly id: string
  private readonly start: Start & { background: Set<Promise<void>> }
  private readonly controller = new AbortController()
  private readonly tally: Tally
  /** Its own part of the work in the background. */
  private readonly unfinished = new Set<Promise<void>>()
  /** Set while it holds the lease. */
  private parts: Parts | undefined
  /** The user has set the mode of the task itself, so it no longer follows its conversation's. */
  private hasOwnMode = false
  private usersPlan: PlannedSubtask[] | undefined

  constructor(engine: Engine, turns: Turns, id: string, start: TaskRun['start']) {
    const parent = start.caller?.parent
    this.engine = engine
    this.turns = turns
    this.id = id
    this.start = start
    setMaxListeners(Infinity, this.controller.signal)
    this.prompts = new Prompts(this.controller.signal, (event) => this.onPrompt(event), {
      parent: parent?.prompts,
    })
    this.tally = new Tally(parent?.tally, (usage) => this.parts?.pace.count(usage))
  }

  get accepting(): boolean {
    return !this.controller.signal.aborted
  }

  async run(onStored: () => void): Promise<TurnResult> {
    const { engine, id } = this
    const release = stopWith(this.start.caller?.parent, () => this.stop())
    const result = await withLease(engine, id, (transcript) => this.drive(transcript, onStored)).finally(
      release,
    )
    if (!result) throw new LoomError('busy', `Another Loom runs task ${id}. Wait for it, or cancel it.`)
    engine.hub.emit(id, { type: 'turn_ended', ...result })
    engine.hub.announce(await engine.store.sessions.get(id))
    return result
  }

  /** Its messages come through its inbox, as they do from other processes. */
  async steer(): Promise<boolean> {
    return false
  }

  adopt({ permission_mode }: Session): void {
    this.prompts.noteModeSwitch()
    this.hasOwnMode ||= permission_mode !== this.start.caller?.session.permission_mode
    if (permission_mode === 'read-only') this.prompts.denyChanges('They switched to read-only mode.')
  }

  stop(): void {
    const why = this.engine.closing.aborted ? 'Loom was closed.' : 'It was cancelled.'
    this.controller.abort(new Stopped(why))
  }

  approvePlan(plan: PlannedSubtask[]): void {
    const { prompts } = this.engine.hub.snapshot(this.id).live
    const review = prompts.find((each) => each.type === 'approval' && each.tool === TASK_APPROVALS.plan)
    if (!review) throw promptIsGone()
    const { problems } = judgePlan(this.start.process?.definition, plan)
    if (problems.length > 0) throw new LoomError('invalid_input', problems.join(' '))
    this.usersPlan = plan
    this.prompts.approve(review.id, { approved: true })
  }

  /** Looks for what any process has asked of the task: a cancel, a pause or a message. */
  heed(): Promise<void> {
    const { store } = this.engine
    return oneAtATime(`heed ${this.id}`, async () => {
      if (!this.parts || !this.accepting) return
      if (await store.leases.stopRequested(this.id)) return this.stop()
      await this.parts.steering.deliver()
      await this.parts.pace.tick(await store.tasks.isPaused(this.id))
    }).catch((error: unknown) => this.controller.abort(error))
  }

  private async drive(transcript: Transcript, onStored: () => void): Promise<TurnResult> {
    const { engine, turns, id, controller, start } = this
    const { store, hub } = engine
    const { signal } = controller
    const session = await store.sessions.get(id)
    const setup = await engine.configs.load(session.workspace)
    const ledger = await ledgerOf(engine, id)
    const record = await TaskRecord.load(store, id, (change) => {
      hub.emit(id, { type: 'task', ...change })
      if (change.event) start.caller?.report(change.event.text)
    })
    const pace = new Pace(record, signal)
    const folder = new HeldFolder(session.workspace)
    async function confirmFolder(): Promise<void> {
      await folder.confirm().catch((error: unknown) => controller.abort(error))
      signal.throwIfAborted()
    }
    const steering = new Steering(turns, transcript, record)
    const { check = setup.config.tasks.check } = record.state
    const config = { ...setup.config, tasks: { ...setup.config.tasks, check: check || undefined } }
    const host = createTaskHost(engine, turns, {
      ...{ session, config, ledger, steering, goal: record.goal, process: start.process?.definition },
      parent: {
        signal,
        prompts: this.prompts,
        tally: this.tally,
        authority: () => this.authority(record),
        process: async () => start.process,
        beforeStep: () => pace.beforeStep().then(confirmFolder),
      },
      stop: (reason) => controller.abort(reason),
      unpaused: () => pace.unpaused().then(confirmFolder),
      inBackground: (what, work) => this.inBackground(what, work),
    })

    if (ledger.session_id === id) await this.keepRules()
    await store.tasks.setPaused(id, false)
    hub.emit(id, { type: 'turn_started' })
    hub.announce(session)
    await (start.isNew
      ? record.log(
          'started',
          `The task has started${start.process ? `, with the process ${start.process.definition.name}` : ''}.`,
        )
      : record.resume(start.budget, start.hasNewModel))
    this.parts = { record, pace, steering }
    onStored()
    if (session.permission_mode !== 'read-only') scheduleSnapshot(engine, session, config)
    const poll = setInterval(() => void this.heed(), POLL_MS)
    let failure: unknown
    try {
      const warnings = start.isNew ? transcript.history.filter((body) => body.role === 'notice') : []
      warnings.push(...ignoredSettings(setup, []), ...processWarnings(start.process, []))
      for (const notice of warnings) await steering.log(notice)
      await folder.during(() =>
        runTask(host, record, { mode: session.permission_mode, usersPlan: () => this.usersPlan }),
      )
    } catch (error) {
      failure = signal.aborted ? signal.reason : error
    }
    if (start.process) await this.waitForArchive()
    clearInterval(poll)
    this.stop()
    await this.heed()
    this.parts = undefined
    const result = await this.finish(record, pace, failure).catch((error: unknown): TurnResult => {
      engine.log.error('Cannot store the end of a task', error)
      return { status: 'failed', text: messageOf(error), ...this.tally.spent, error: toLoomError(error).info }
    })
    // The conversation that waits for it goes on, and has an end of its own.
    if (!start.caller) await noteEnd(engine, session, result.status)
    return result
  }

  /** A process asks for its archive, so the last entries must not depend on whether Loom stays open. */
  private async waitForArchive(): Promise<void> {
    const limit = sleep(ARCHIVE_WAIT_MS, undefined, { signal: this.controller.signal })
    // A stop only ends the wait: the outcome is settled already.
    await Promise.race([Promise.all(this.unfinished), Promise.allSettled([limit])])
  }

  private async finish(record: TaskRecord, pace: Pace, failure: unknown): Promise<TurnResult> {
    const { engine, id } = this
    const status = failure === undefined ? 'completed' : failure instanceof Stopped ? 'interrupted' : 'failed'
    const error = status === 'failed' ? toLoomError(failure) : undefined
    if (error?.code === 'internal') engine.log.error('A task failed', failure)
    await engine.jobs.endSession(id)
    await recordBackgroundChanges(engine, (await engine.store.sessions.get(id)).workspace)
    pace.readClock()
    await record.end(status, failure === undefined ? null : messageOf(failure))
    if (status === 'completed')
      await engine.processes
        .release(id)
        .catch((error: unknown) => engine.log.error("Cannot remove a task's copy of its package", error))
    return { status, text: (await viewOf(engine, id)).report ?? '', ...this.tally.spent, error: error?.info }
  }

  /** Rules from the command line stay with a task, as its mode does, so that a resume cannot drop a limit. */
  private async keepRules(): Promise<void> {
    const { store, rules } = this.engine
    for (const verdict of ['deny', 'allow'] as const)
      await store.rules.add({ workspace: null, session_id: this.id }, verdict, rules[verdict])
  }

  /** A delegated task follows its conversation's mode. */
  private async authority({ state }: TaskRecord): Promise<Authority> {
    const own = (await this.engine.store.sessions.get(this.id)).permission_mode
    const above = await this.start.caller?.parent.authority()
    return { mode: above && !this.hasOwnMode ? above.mode : own, grants: state.grants }
  }

  private onPrompt(event: SessionEvent): void {
    const { hub } = this.engine
    hub.emit(this.id, event)
    const { prompts } = hub.snapshot(this.id).live
    if (!this.accepting || (event.type !== 'prompt' && event.type !== 'prompt_closed')) return
    this.parts?.pace.readClock()
    this.parts?.record
      .notePrompt(event.type === 'prompt' ? event.prompt : event.id, prompts.length > 0)
      .catch((error: unknown) => this.controller.abort(error))
  }

  private inBackground(what: string, work: Promise<void>): void {
    const { closing, log } = this.engine
    const lists = [this.start.background, this.unfinished]
    const done = work
      .catch(async (error: unknown) => {
        if (closing.aborted) return
        if (!this.parts) throw error
        await this.parts.record.log('warning', `${what} failed, and the task goes on. ${messageOf(error)}`)
      })
      .catch((error: unknown) => log.error(`${what} failed`, error))
      .finally(() => lists.forEach((list) => list.delete(done)))
    for (const list of lists) list.add(done)
  }
}
