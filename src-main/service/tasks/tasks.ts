import { setTimeout as sleep } from 'node:timers/promises'
import type { ParsedInput } from '@shared/contract'
import type { UserBody } from '@shared/messages'
import { NO_GRANTS } from '@shared/permissions'
import type { PlannedSubtask } from '@shared/plan'
import { type Effort, isUnderWay, NO_EFFORT, type Task } from '@shared/tasks'
import { LoomError } from '../../errors'
import { hideKeys } from '../../known-keys'
import type { ProcessRuntime } from '../../processes/runtime'
import { underCall } from '../../store/ledger'
import { titleOf } from '../../store/messages'
import { newSessionId } from '../../store/sessions'
import type { NewTask, TaskState } from '../../store/tasks'
import type { Helpers } from '../../tools/tool'
import type { WorkspaceConfig } from '../configs'
import type { Engine } from '../engine'
import { existingFolder } from '../folders'
import { learnKeysOutsideTurn } from '../learn-keys'
import { chooseModel } from '../model-access'
import { promptIsGone } from '../prompts'
import type { Started, Turns } from '../turns/turns'
import { type Caller, OUTCOMES } from '../work'
import { screen } from './screen'
import type { Start, TaskRun } from './task-run'

const CANCEL_POLL_MS = 100
const CANCEL_LIMIT_MS = 30_000

type Choices = Omit<ParsedInput<'tasks.resume'>, 'task_id'>

/** The one door to tasks, for the window, the terminal, HTTP and delegate_task. */
export class Tasks {
  /** What may outlive its task. None of it rejects. */
  readonly background = new Set<Promise<void>>()
  private readonly runs = new Map<string, TaskRun>()
  private readonly engine: Engine
  private readonly turns: Turns

  constructor(engine: Engine, turns: Turns) {
    this.engine = engine
    this.turns = turns
  }

  async create(request: ParsedInput<'tasks.create'>, caller?: Caller): Promise<Started & { id: string }> {
    const { engine } = this
    const { store } = engine
    const {
      goal,
      grants = NO_GRANTS,
      review_plan,
      confirm_replace,
      check,
      callback_url: callbackUrl,
    } = request
    const workspace = await existingFolder(request.workspace)
    const setup = await engine.configs.load(workspace)
    const { permissions, tasks: limits } = setup.config
    const model = chooseModel(setup.config, request.model).name
    await learnKeysOutsideTurn(engine, { workspace, model }, goal)
    // The store would hide the key, and so keep another address.
    if (callbackUrl && hideKeys(callbackUrl) !== callbackUrl)
      throw new LoomError(
        'invalid_input',
        "callback_url holds one of Loom's keys. Leave it out: webhooks are signed.",
      )

    const chosen = await this.processFor(request.process, workspace, setup, caller)

    const id = newSessionId()
    const message = said(goal)
    // A model wrote a delegated goal, in a conversation whose hooks have run.
    const notices = caller ? [] : await screen(engine, { id, workspace }, message, true)
    const budget = { steps: limits.max_steps, tokens: limits.max_tokens, seconds: limits.max_minutes * 60 }
    const state: TaskState = {
      status: 'running',
      phase: grants === 'ask' ? 'starting' : 'planning',
      grants: grants === 'ask' ? NO_GRANTS : grants,
      spent: NO_EFFORT,
      budget: withBudget(budget, request.budget),
      reason: null,
      review_plan,
      confirm_replace,
      check,
      replans: 0,
      heard: 0,
    }
    const process = chosen && (await engine.processes.keep(chosen, id, setup))
    const task: NewTask = {
      workspace,
      choices: {
        model,
        permission_mode: request.permission_mode ?? permissions.mode,
        thinking: caller?.session.thinking,
      },
      origin: {
        id,
        kind: 'task',
        title: titleOf(message),
        parent: caller && { id: caller.session.id, call_id: caller.callId, subtask: null },
        ledger: caller && underCall(caller.ledger, caller.callId),
      },
      opening: [message, ...notices],
      state,
      process: process?.read,
      callbackUrl,
    }
    try {
      return {
        id,
        ...(await this.start(id, { caller, process, isNew: true }, () => store.tasks.create(task))),
      }
    } catch (error) {
      if (process && !(await store.sessions.exists(id))) await engine.processes.release(id)
      throw error
    }
  }

  async delegate(caller: Caller, goal: string): ReturnType<Helpers['delegate']> {
    const { workspace, model, permission_mode } = caller.session
    const request = { goal, workspace, model, permission_mode, grants: 'ask', review_plan: false } as const
    const { id, result } = await this.create({ ...request, confirm_replace: true }, caller)
    const { status, text } = await result
    const { unverified } = (await this.engine.store.tasks.get(id)).progress
    return { unverified, outcome: OUTCOMES[status], text: `${text}\n\nTask id: ${id}` }
  }

  async resume(id: string, { budget, ...choices }: Choices): Promise<void> {
    const { store, configs } = this.engine
    await this.turns.recover()
    await this.turns.ending(id)
    const task = await store.tasks.get(id)
    if (task.status === 'completed') throw isOver(task)
    if (isUnderWay(task.status)) {
      if (!task.paused) throw new LoomError('busy', `Task ${id} is already running.`)
      if (budget ?? choices.model ?? choices.permission_mode)
        throw new LoomError(
          'busy',
          'To change the model, mode or budget, cancel the task and then resume it.',
        )
      return this.setPaused(id, false)
    }
    await existingFolder(task.workspace)
    const setup = await configs.load(task.workspace)
    const model = chooseModel(setup.config, choices.model ?? task.model).name
    const process = await this.engine.processes.kept(id, setup)
    const start = { process, budget: withBudget(task.budget, budget), hasNewModel: model !== task.model }
    await this.start(id, start, () => store.sessions.update(id, choices))
  }

  async pause(id: string): Promise<void> {
    const task = await this.engine.store.tasks.get(id)
    if (!isUnderWay(task.status)) throw isOver(task)
    await this.setPaused(id, true)
  }

  /** A task that is not running hears it when it is resumed. */
  async steer(id: string, text: string): Promise<void> {
    const { store, hub } = this.engine
    const task = await store.tasks.get(id)
    if (task.status === 'completed') throw isOver(task)
    const message = said(text)
    await learnKeysOutsideTurn(this.engine, task, text)
    for (const body of [message, ...(await screen(this.engine, task, message, false))])
      await store.messages.enqueue(id, body)
    const run = this.runs.get(id)
    if (run) await run.heed()
    else hub.emit(id, { type: 'task', task })
  }

  async cancel(id: string): Promise<void> {
    const { store } = this.engine
    await store.tasks.get(id)
    await this.turns.stop(id)
    const isHeld = ({ status, elsewhere }: Task): boolean => isUnderWay(status) || elsewhere
    for (let waited = 0; isHeld(await store.tasks.get(id)); waited += CANCEL_POLL_MS) {
      if (waited > CANCEL_LIMIT_MS || this.engine.closing.aborted)
        throw new LoomError('busy', `The Loom that runs task ${id} was told to stop it, and has not yet.`)
      await sleep(CANCEL_POLL_MS)
    }
  }

  async runPlan(id: string, plan: PlannedSubtask[]): Promise<void> {
    await this.engine.store.tasks.get(id)
    const run = this.runs.get(id)
    if (!run) throw promptIsGone()
    run.approvePlan(plan)
  }

  private processFor(
    named: string | undefined,
    workspace: string,
    setup: WorkspaceConfig,
    caller: Caller | undefined,
  ): Promise<ProcessRuntime | undefined> {
    const { processes } = this.engine
    if (caller) return caller.parent.process()
    return named === undefined ? processes.active(workspace, setup) : processes.open(named, workspace, setup)
  }

  private async setPaused(id: string, paused: boolean): Promise<void> {
    await this.engine.store.tasks.setPaused(id, paused)
    await this.runs.get(id)?.heed()
  }

  /** The engine is loaded first, so that nothing can fail or be missed between storing a task and starting it. */
  private async start(id: string, start: Start, store: () => Promise<unknown>): Promise<Started> {
    const { TaskRun } = await import('./task-run')
    const run = new TaskRun(this.engine, this.turns, id, { ...start, background: this.background })
    await store()
    const started = this.turns.start(id, run)
    this.runs.set(id, run)
    void Promise.allSettled([started.result]).then(() => this.runs.get(id) === run && this.runs.delete(id))
    await started.stored
    return started
  }
}

function said(text: string): UserBody {
  return { role: 'user', text, images: [] }
}

function withBudget(budget: Effort, given: Partial<Effort> = {}): Effort {
  const { steps = budget.steps, tokens = budget.tokens, seconds = budget.seconds } = given
  return { steps, tokens, seconds }
}

function isOver({ id, status }: Task): LoomError {
  const wayOut = status === 'completed' ? 'Start another for more work.' : 'Resume it first.'
  return new LoomError('invalid_input', `Task ${id} is not running: its status is ${status}. ${wayOut}`)
}
