import { NO_USAGE, textOf } from '@shared/messages'
import { allItems } from '@shared/page'
import type { Session } from '@shared/sessions'
import { askAside } from '../../agent/side-request'
import { readBranch } from '../../agent/transcript'
import type { Config } from '../../config/config'
import { LoomError, toLoomError } from '../../errors'
import { costOf } from '../../models/cost'
import { estimateTokens } from '../../models/tokens'
import { oneAtATime } from '../../one-at-a-time'
import { decide } from '../../policy/decide'
import { type Ledger, underCall, underSubtask } from '../../store/ledger'
import { newSessionId } from '../../store/sessions'
import type { ChildResult, NewChild, SideRequest, TaskHost } from '../../tasks/host'
import type { TaskRecord } from '../../tasks/record'
import type { Engine } from '../engine'
import { learnFix } from '../learning'
import { policyOf } from '../session-policy'
import { checkSpending } from '../spending'
import { TurnModels } from '../turn-models'
import type { Turns } from '../turns'
import { type Assignment, type Parent, withStepTimeout } from '../work'
import { checkAssignment, checkRunOf } from './check-run'
import type { Steering } from './steering'

/** Where the extractor's window is unknown. */
const ASSUMED_WINDOW = 16_000
const MAX_EXTRACTION_CHARS = 6000

const TITLES = { planner: 'Planner', subtask: 'Subtask', verifier: 'Verifier of', check: 'Check of' }

export interface HostScope extends Pick<TaskHost, 'goal' | 'stop' | 'unpaused' | 'inBackground'> {
  session: Session
  config: Config
  ledger: Ledger
  parent: Parent
  record: TaskRecord
  steering: Steering
}

/** Connects a running task to sessions, models, the changelog and the user. */
export function createTaskHost(engine: Engine, turns: Turns, scope: HostScope): TaskHost {
  const { store, hub, changelog, interactive } = engine
  const { session: own, config, ledger, parent, goal, stop, unpaused, inBackground } = scope
  const { id, workspace, model } = own
  const { signal, prompts } = parent
  const setup = engine.configs.follow(workspace)
  const ledgerFor = (child: string, subtask?: string | null): Ledger =>
    underCall(subtask ? underSubtask(ledger, subtask) : ledger, child)
  const sourceOf = (subtask: string | undefined): { session_id: string; label: string } => ({
    session_id: id,
    label: subtask === undefined ? 'Task' : `Subtask ${subtask}`,
  })

  async function open({
    kind,
    model,
    subtask,
  }: Omit<NewChild, 'kind'> & { kind: keyof typeof TITLES }): Promise<Session> {
    signal.throwIfAborted()
    const child = newSessionId()
    const permission_mode = kind === 'planner' || kind === 'verifier' ? 'read-only' : own.permission_mode
    const session = await store.sessions.createChild(
      workspace,
      { model, permission_mode, thinking: model === own.model ? own.thinking : null },
      {
        id: child,
        kind,
        title: `${TITLES[kind]} ${subtask ?? ''}`.trim(),
        parent: { id, call_id: null, subtask: subtask ?? null },
        ledger: ledgerFor(child, subtask),
      },
    )
    hub.announce(session)
    return session
  }

  function placeOf(child: Session): Pick<Assignment, 'parent' | 'ledger' | 'label' | 'jobsOf'> {
    return { parent, ledger: ledgerFor(child.id, child.parent?.subtask), label: child.title, jobsOf: id }
  }

  /** A fault of the child's model is for the task to deal with. Any other ends the task. */
  async function settled(running: Promise<ChildResult>): Promise<ChildResult> {
    const result = await running.catch((error: unknown): ChildResult => {
      signal.throwIfAborted()
      if (toLoomError(error).code !== 'bad_config') throw error
      return { status: 'failed', text: '', usage: NO_USAGE, error: toLoomError(error).info, messages: [] }
    })
    signal.throwIfAborted()
    const { error } = result
    if (error && ['storage', 'spending_limit', 'task_failed'].includes(error.code))
      throw new LoomError(error.code, error.message)
    return result
  }

  async function extract({ purpose, system, message }: SideRequest): Promise<string> {
    const { closing } = engine
    const known = await new TurnModels(engine, closing).extractor(own)
    if (known.facts.price) await checkSpending(engine, config.spending_limit, { tally: parent.tally, ledger })
    const text = message((known.facts.context_window ?? ASSUMED_WINDOW) / 2 - estimateTokens(system))
    const reply = await askAside(
      known.model,
      { purpose, system, text, maxChars: MAX_EXTRACTION_CHARS },
      { signal: closing, onEvent: () => {} },
    )
    const cost = costOf(reply.usage, known.facts.price)
    parent.tally.add(reply.usage, cost)
    await store.messages.charge(id, reply.usage, cost)
    closing.throwIfAborted()
    return textOf(reply)
  }

  return {
    ...{ id, goal, workspace, config, model, store, signal, stop, unpaused, inBackground, extract },
    offload: engine.threads.offloadFor(signal),
    async windowOf(name) {
      const known = await new TurnModels(engine, signal).known({ workspace, model: name }).catch(() => {
        // The child's request meets the same fault, and reports it.
        signal.throwIfAborted()
      })
      return known?.facts.context_window
    },
    open: async (child) => (await open(child)).id,
    async run(sessionId, { message, ...order }) {
      const child = await store.sessions.get(sessionId)
      const earlier = child.turns > 0 ? await readBranch(store, sessionId) : []
      const under = (above: Parent): Promise<ChildResult> =>
        settled(
          scope.steering.runChild(child, message, { ...order, ...placeOf(child), parent: above }, earlier),
        )
      // A silent verifier must not hold up the subtasks that wait for its verdict.
      return child.kind === 'verifier'
        ? withStepTimeout(parent, config.tasks.check_timeout, under)
        : under(parent)
    },
    runCheck: (subtask, command) =>
      oneAtATime(`check ${id}`, async () => {
        const child = await open({ kind: 'check', model, subtask })
        const assignment = {
          ...checkAssignment(command, config.tasks.check_timeout),
          ...placeOf(child),
          parent: { ...parent, beforeStep: unpaused },
        }
        return checkRunOf(child.id, await settled(turns.runChild(child, "Run the task's check.", assignment)))
      }),
    changedFiles: (subtask) => store.tasks.files(underSubtask(ledger, subtask)),
    async textBefore(subtask, path) {
      const changes = await allItems((query) => changelog.list(id, { ...query, subtask }))
      const first = changes.find((change) => change.path === path && !change.undone)
      const before = first && (await changelog.view(id, first.id)).before
      return before?.type === 'text' ? before.text : undefined
    },
    async mayRead(path) {
      const subject = { id: ledger.session_id, workspace, ...(await parent.authority()) }
      const policy = await policyOf(engine, subject, await setup(), undefined)
      return decide(policy, { tool: 'read_file', effects: ['reads'], paths: [path] }).verdict === 'allow'
    },
    async approve(decision, subtask) {
      if (!interactive) return undefined
      const request = { call_id: '', editable: false, always: null, rules: [], source: sourceOf(subtask) }
      return prompts.askApproval({ ...request, ...decision }, true, new AbortController().signal)
    },
    ask: async (question, options, subtask) =>
      interactive
        ? prompts.askQuestion({ call_id: '', question, options, source: sourceOf(subtask) })
        : undefined,
    learnFix: (subtask, passed) => learnFix(engine, workspace, subtask, passed),
  }
}
