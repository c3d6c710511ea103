import { textOf } from '@shared/messages'
import { allItems } from '@shared/page'
import type { Prompt } from '@shared/prompts'
import { askAside } from '../../agent/side-request'
import { costOf } from '../../models/cost'
import { estimateTokens } from '../../models/tokens'
import { mayRead } from '../../policy/decide'
import { underSubtask } from '../../store/ledger'
import type { SideRequest, TaskHost } from '../../tasks/host'
import type { Engine } from '../engine'
import { learnFix } from '../learning/lessons'
import { policyOf } from '../permissions/session-policy'
import { TurnModels } from '../turns/models'
import { checkSpending } from '../turns/spending'
import type { Turns } from '../turns/turns'
import { taskChildren, type TaskScope } from './task-children'

/** Where the extractor's window is unknown. */
const SMALL_WINDOW = 16_000
const MAX_EXTRACTION_CHARS = 6000

type HostScope = TaskScope & Pick<TaskHost, 'goal' | 'process' | 'stop' | 'inBackground'>

/** Connects a running task to sessions, models, the changelog and the user. */
export function createTaskHost(engine: Engine, turns: Turns, scope: HostScope): TaskHost {
  const { store, changelog, interactive } = engine
  const { session: own, config, ledger, parent, goal, process, stop, unpaused, inBackground } = scope
  const { id, workspace, model } = own
  const { signal, prompts } = parent
  const setup = engine.configs.follow(workspace)
  const sourceOf = (subtask: string | undefined): Prompt['source'] => ({
    session_id: id,
    label: subtask === undefined ? 'Task' : `Subtask ${subtask}`,
    subtask,
  })

  async function extract({ purpose, system, message }: SideRequest): Promise<string> {
    const { closing } = engine
    const known = await new TurnModels(engine, closing).extractor(own)
    if (known.facts.price) await checkSpending(engine, config.spending_limit, { tally: parent.tally, ledger })
    const text = message((known.facts.context_window ?? SMALL_WINDOW) / 2 - estimateTokens(system))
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
    ...{ id, goal, process, workspace, config, model, store, signal, stop, unpaused, inBackground, extract },
    ...taskChildren(engine, turns, scope),
    offload: engine.threads.offloadFor(signal),
    async windowOf(name) {
      const known = await new TurnModels(engine, signal).known({ workspace, model: name }).catch(() => {
        // The child's request meets the same fault, and reports it.
        signal.throwIfAborted()
      })
      return known?.facts.context_window
    },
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
      return mayRead(policy, path)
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
    learnFix: (subtask, passed) =>
      learnFix(engine, { id, workspace, check: config.tasks.check }, subtask, passed),
  }
}
