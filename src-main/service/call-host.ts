import type { Message } from '@shared/messages'
import type { SessionEvent } from '@shared/events'
import type { Session } from '@shared/sessions'
import type { Config } from '../config/config'
import type { CallHost } from '../tools/run-call'
import { type CheckedCall, onlyReads } from '../tools/validate-call'
import type { Engine } from './engine'
import { outputFolderOf } from './history/outputs'
import { keyVariables } from './model-access'
import type { Prompts } from './prompts'
import { addRules } from './rule-book'
import { policyOf, sandboxStatus } from './session-policy'
import { whenSnapshotIsReady } from './snapshots'
import type { HookScope, TurnHooks } from './turn-hooks'

export interface CallScope extends HookScope {
  /** The session as it is now: the user may change its mode during the turn. */
  current(): Promise<Session>
  turn: number
  conversation: readonly Message[]
  /** As it was when the turn began. */
  config: Config
  prompts: Prompts
  hooks: TurnHooks
}

/** Connects one call to the store, the changelog and the user. */
export function createCallHost(
  engine: Engine,
  scope: CallScope,
  checked: CheckedCall,
  maxResultChars: number,
): CallHost {
  const { home, store, changelog, interactive } = engine
  const { config, prompts, signal, hooks } = scope
  const { id, workspace } = scope.session
  const origin = { turn: scope.turn, call_id: checked.call.id, tool: checked.call.name }
  const runs = 'tool' in checked && checked.tool.effects.includes('runs')
  const call = new AbortController()
  const emit = (event: SessionEvent): void => engine.hub.emit(id, event)

  return {
    async policy() {
      const setup = await scope.setup()
      const sandbox = runs ? await sandboxStatus(engine, setup.config) : undefined
      // The window and the REPL show this all the time.
      if (sandbox?.state === 'unavailable' && !interactive)
        await scope.warn(`There is no sandbox. ${sandbox.detail}`)
      return policyOf(engine, await scope.current(), setup, sandbox)
    },
    allowAlways: (rules, level) => addRules(engine, { workspace, session_id: id }, level, 'allow', rules),
    async approve(request) {
      // A background command outlives its turn, and then has nobody to ask.
      if (!interactive || signal.aborted || call.signal.aborted) return undefined
      const answer = await prompts.askApproval(request, onlyReads(checked), call.signal)
      return call.signal.aborted ? undefined : answer
    },
    hooks: {
      has: async (event, request) => (await hooks.matching(event, request)).length > 0,
      run: (event, request, fields) =>
        hooks.run(event, { ...origin, arguments: checked.given, ...fields }, request),
    },
    async started(title, allowedBy) {
      if (!onlyReads(checked)) await store.calls.start(id, { ...origin, allowed_by: allowedBy })
      emit({ type: 'tool_started', id: origin.call_id, title })
    },
    ended: () => call.abort(),
    write: (writes) => changelog.record(scope.session, origin, writes),
    async watch(title) {
      await whenSnapshotIsReady(engine, scope, (partial) =>
        emit({ type: 'tool_output', id: origin.call_id, delta: '', partial }),
      )
      return changelog.watcher.begin(scope.session, { ...origin, title }, config.snapshots)
    },
    async withoutUndo(title, writes) {
      await changelog.writeUnrecorded(scope.session, writes)
      const why = `"${title}" ran without a snapshot, as you chose, so it cannot be undone.`
      return changelog.watcher.skip(scope.session, { ...origin, title }, why)
    },
    context: {
      workspace,
      home,
      outputFolder: outputFolderOf(home, id),
      signal,
      maxResultChars,
      secretVariables: keyVariables(config),
      conversation: scope.conversation,
      seenHash: (path) => store.messages.seenHash(id, path),
      output: (delta, partial) => emit({ type: 'tool_output', id: origin.call_id, delta, partial }),
      askUser: async (question, options) =>
        interactive ? prompts.askQuestion({ call_id: origin.call_id, question, options }) : undefined,
      sandbox: engine.sandbox,
      offload: engine.threads.offloadFor(signal),
      network: engine.network,
      web: config.web,
      jobs: engine.jobs.of(id),
      todos: {
        read: () => store.sessions.todos(id),
        async write(items) {
          await store.sessions.saveTodos(id, items)
          emit({ type: 'todos', items })
        },
      },
    },
  }
}
