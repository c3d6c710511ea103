import { NO_USAGE } from '@shared/messages'
import type { Session } from '@shared/sessions'
import { SKILL_FILE } from '@shared/skills'
import { readBranch } from '../../agent/transcript'
import type { Config } from '../../config/config'
import { hasCode, LoomError, toLoomError } from '../../errors'
import { oneAtATime } from '../../one-at-a-time'
import { type Ledger, underCall, underSubtask } from '../../store/ledger'
import { newSessionId } from '../../store/sessions'
import type { ChildResult, NewChild, TaskHost } from '../../tasks/host'
import { skillsOfTurn, type TurnSkills } from '../../tools/skill'
import type { Engine } from '../engine'
import type { Turns } from '../turns/turns'
import { type Assignment, type Parent, withStepTimeout } from '../work'
import { checkAssignment, checkRunOf } from './check-run'
import type { Steering } from './steering'

const TITLES = { planner: 'Planner', subtask: 'Subtask', verifier: 'Verifier of', check: 'Check of' }

export interface TaskScope extends Pick<TaskHost, 'unpaused'> {
  session: Session
  config: Config
  ledger: Ledger
  parent: Parent
  steering: Steering
}

/** Makes and runs a task's child sessions. */
export function taskChildren(
  { home, store, hub }: Engine,
  turns: Turns,
  { session: own, config, ledger, parent, steering, unpaused }: TaskScope,
): Pick<TaskHost, 'open' | 'run' | 'runCheck'> {
  const { id, workspace, model } = own
  const { signal } = parent
  const ledgerFor = (child: string, subtask?: string | null): Ledger =>
    underCall(subtask ? underSubtask(ledger, subtask) : ledger, child)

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

  let skillsRead: Promise<TurnSkills> | undefined

  /** A run reads them once, as a turn does, unless the task itself works on a skill. */
  async function skills(): Promise<TurnSkills> {
    if (await store.changes.touchedEnding(ledger.session_id, SKILL_FILE)) skillsRead = undefined
    return (skillsRead ??= skillsOfTurn({ home, workspace }))
  }

  function placeOf(child: Session): Pick<Assignment, 'parent' | 'ledger' | 'label' | 'jobsOf' | 'skills'> {
    return {
      parent,
      ledger: ledgerFor(child.id, child.parent?.subtask),
      label: child.title,
      jobsOf: id,
      skills,
    }
  }

  /** A fault of the child's model is for the task to deal with. Any other ends the task. */
  async function settled(running: Promise<ChildResult>): Promise<ChildResult> {
    const result = await running.catch((error: unknown): ChildResult => {
      signal.throwIfAborted()
      if (!hasCode(error, 'bad_config')) throw error
      return { status: 'failed', text: '', usage: NO_USAGE, error: toLoomError(error).info, messages: [] }
    })
    signal.throwIfAborted()
    const { error } = result
    if (error && ['storage', 'spending_limit', 'task_failed'].includes(error.code))
      throw new LoomError(error.code, error.message)
    return result
  }

  return {
    open: async (child) => (await open(child)).id,
    async run(sessionId, { message, onCall, ...order }) {
      const child = await store.sessions.get(sessionId)
      const earlier = child.turns > 0 ? await readBranch(store, sessionId) : []
      const under = (above: Parent): Promise<ChildResult> =>
        settled(steering.runChild(child, message, { ...order, ...placeOf(child), parent: above }, earlier))
      const unsubscribe =
        onCall &&
        hub.subscribe((event) => {
          if (event.type === 'tool_call' && event.session_id === sessionId) onCall(event.name)
        })
      // A silent verifier must not hold up the subtasks that wait for its verdict.
      const running =
        child.kind === 'verifier' ? withStepTimeout(parent, config.tasks.check_timeout, under) : under(parent)
      return running.finally(unsubscribe)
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
  }
}
