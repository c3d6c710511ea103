import type { SessionEvent } from '@shared/events'
import type { Session } from '@shared/sessions'
import type { Config } from '../config/config'
import { isOffLimits, type Policy } from '../policy/decide'
import type { CallHost } from '../tools/run-call'
import { type CheckedCall, onlyReads } from '../tools/validate-call'
import type { Engine } from './engine'
import { outputFolderOf } from './history/outputs'
import type { Prompts } from './prompts'
import { whenSnapshotIsReady } from './snapshots'

export interface CallScope {
  session: Session
  /** The session as it is now: the user may change its mode during the turn. */
  current(): Promise<Session>
  turn: number
  config: Config
  signal: AbortSignal
  prompts: Prompts
}

/** Connects one call to the store, the changelog and the user. */
export function createCallHost(
  engine: Engine,
  scope: CallScope,
  checked: CheckedCall,
  maxResultChars: number,
): CallHost {
  const { home, store, changelog, interactive, rules } = engine
  const { config, prompts, signal } = scope
  const { id, workspace } = scope.session
  const origin = { turn: scope.turn, call_id: checked.call.id, tool: checked.call.name }
  const outputFolder = outputFolderOf(home, id)
  const emit = (event: SessionEvent): void => engine.hub.emit(id, event)
  const policy: Policy = {
    ...config.permissions,
    allow: [...config.permissions.allow, ...rules.allow],
    deny: [...config.permissions.deny, ...rules.deny],
    mode: scope.session.permission_mode,
    sandbox: config.permissions.sandbox === 'required' ? 'missing' : 'off',
    workspace,
    home,
    outputFolder,
  }

  return {
    policy: async () => ({ ...policy, mode: (await scope.current()).permission_mode }),
    grants: store.grants,
    approve: async (request) => (interactive ? prompts.askApproval(request, onlyReads(checked)) : undefined),
    async started(title, allowedBy) {
      if (!onlyReads(checked)) await store.calls.start(id, { ...origin, allowed_by: allowedBy })
      emit({ type: 'tool_started', id: origin.call_id, title })
    },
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
      outputFolder,
      signal,
      maxResultChars,
      isOffLimits: (path, root) => isOffLimits(policy, origin.tool, path, root),
      secretVariables: Object.values(config.models).flatMap((model) => model.api_key_env ?? []),
      seenHash: (path) => store.messages.seenHash(id, path),
      output: (delta, partial) => emit({ type: 'tool_output', id: origin.call_id, delta, partial }),
      askUser: async (question, options) =>
        interactive ? prompts.askQuestion({ call_id: origin.call_id, question, options }) : undefined,
      sandbox: engine.sandbox,
      offload: engine.threads.offloadFor(signal),
      network: engine.network,
      web: config.web,
      reach: async () => 'This call may not use the network.',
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
