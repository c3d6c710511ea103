import type { SessionEvent } from '@shared/events'
import type { Message } from '@shared/messages'
import type { Session } from '@shared/sessions'
import { readBranch, readWhole } from '../../agent/transcript'
import type { Config } from '../../config/config'
import { oneAtATime } from '../../one-at-a-time'
import { realPathsOf } from '../../sandbox/disk'
import type { Ledger } from '../../store/ledger'
import type { CallHost } from '../../tools/run-call'
import { type CheckedCall, onlyReads } from '../../tools/validate-call'
import type { Engine } from '../engine'
import { isJudge } from '../history/kinds'
import { outputFolderOf } from '../history/outputs'
import { keyVariables } from '../model-access'
import { addRules } from '../permissions/rule-book'
import { policyOf, sandboxStatus } from '../permissions/session-policy'
import type { Assignment, Caller, Parent } from '../work'
import { FolderInstructions } from './folder-instructions'
import type { HookScope, TurnHooks } from './hooks'
import type { TurnModels } from './models'
import type { TurnProcess } from './process'
import { readerFor } from './reader'
import { whenSnapshotIsReady } from './snapshots'

export interface CallScope extends HookScope, Parent {
  session: Session
  /** The session as it is now: the user may change its model during the turn. */
  current(): Promise<Session>
  turn: number
  conversation: readonly Message[]
  /** As it was when the turn began. */
  config: Config
  ledger: Ledger
  assignment: Assignment | undefined
  hooks: TurnHooks
  bound: TurnProcess
  models: TurnModels
}

/** Made once, since the default reason takes a stack trace at each call. */
const CALL_ENDED = new DOMException('The call has ended.', 'AbortError')

/** Connects one call to the store, the changelog and the user. */
export function createCallHost(
  engine: Engine,
  scope: CallScope,
  checked: CheckedCall,
  maxResultChars: number,
): CallHost {
  const { home, store, changelog, children } = engine
  const { config, prompts, signal, hooks, ledger, assignment } = scope
  const interactive = engine.interactive && !assignment?.alone
  const { id, workspace } = scope.session
  const origin = { turn: scope.turn, call_id: checked.call.id, tool: checked.call.name }
  // A family shares the changelog, the rules and the long outputs of the session at its top.
  const top = { id: ledger.session_id, workspace }
  const recorded = { ...origin, turn: ledger.turn, call_id: ledger.prefix + origin.call_id }
  const tool = 'tool' in checked ? checked.tool : undefined
  const packageFolder = scope.bound.runtime?.folder ?? undefined
  const call = new AbortController()
  const emit = (event: SessionEvent): void => engine.hub.emit(id, event)
  const caller = async (): Promise<Caller> => ({
    session: await scope.current(),
    callId: origin.call_id,
    parent: scope,
    ledger,
    label: assignment?.label,
    report: (line) => emit({ type: 'tool_output', id: origin.call_id, delta: `${line}\n`, partial: '' }),
  })

  return {
    async policy() {
      const setup = await scope.setup()
      const isConcerned = tool?.foreign
        ? setup.config.permissions.sandbox === 'required'
        : tool?.effects.includes('runs')
      const sandbox = isConcerned ? await sandboxStatus(engine, setup.config) : undefined
      // The window and the REPL show this all the time.
      if (sandbox?.state === 'unavailable' && !engine.interactive)
        await scope.warn(`There is no sandbox. ${sandbox.detail}`)
      const policy = await policyOf(engine, { ...top, ...(await scope.authority()) }, setup, sandbox)
      const [lent] = await realPathsOf(packageFolder ? [packageFolder] : [])
      return {
        ...policy,
        packageFolder: lent,
        skillFolders: scope.bound.skills.folders,
        allow: [...policy.allow, ...(assignment?.allow ?? [])],
      }
    },
    allowAlways: (rules, level) => addRules(engine, { workspace, session_id: top.id }, level, 'allow', rules),
    async approve(request) {
      // A background command outlives its turn, and then has nobody to ask.
      if (!interactive || signal.aborted || call.signal.aborted) return undefined
      const answer = await prompts.askApproval(request, onlyReads(checked), call.signal)
      return call.signal.aborted ? undefined : answer
    },
    isHeld: () => prompts.isHeld(origin.call_id),
    hooks: {
      has: async (event, request) => (await hooks.matching(event, request)).length > 0,
      run: (event, request, fields) =>
        hooks.run(event, { ...origin, arguments: checked.given, ...fields }, request),
    },
    async started(title, allowedBy, amended) {
      if (!onlyReads(checked)) await store.calls.start(id, { ...origin, allowed_by: allowedBy })
      emit({ type: 'tool_started', id: origin.call_id, title, ...(amended && { amended }) })
    },
    async worksOn(request) {
      if (isJudge(scope.session)) return
      const instructions = FolderInstructions.of(scope.conversation)
      // Calls run side by side, and each folder is told once, after those above it.
      await oneAtATime(`instructions ${id}`, async () => {
        const folders = instructions.foldersFor(workspace, request)
        if (folders.length === 0) return
        const reader = readerFor(engine, await scope.current(), scope, top.id)
        // Nothing may come between a reply and its results, so these wait for the next step.
        for (const notice of await instructions.news(reader, folders))
          await store.messages.enqueue(id, notice)
      })
    },
    ended: () => call.abort(CALL_ENDED),
    onModeSwitch: (listener) => prompts.onModeSwitch(listener),
    write: (writes) => changelog.record(top, recorded, writes),
    async watch(title, request) {
      await whenSnapshotIsReady(engine, scope, (partial) =>
        emit({ type: 'tool_output', id: origin.call_id, delta: '', partial }),
      )
      // A hook runs within the watch, and may write what the command does not name.
      const isHooked = request.parts && (await hooks.matching('after_tool', request)).length > 0
      return changelog.watcher.begin(
        top,
        { ...recorded, title },
        config.snapshots,
        isHooked ? undefined : request,
      )
    },
    async withoutUndo(title, writes) {
      await changelog.writeUnrecorded(top, writes)
      const why = `"${title}" ran without a snapshot, as you chose, so it cannot be undone.`
      return changelog.watcher.skip(top, { ...recorded, title }, why)
    },
    context: {
      workspace,
      home,
      outputFolder: outputFolderOf(home, top.id),
      packageFolder,
      signal,
      maxResultChars,
      secretVariables: keyVariables(config),
      conversation: (from, to) => readWhole(store, id, scope.conversation.slice(from, to)),
      related: (assignment?.related ?? []).map(({ name, session_id }) => ({
        name,
        read: () => readBranch(store, session_id),
      })),
      seenHash: (path) => store.messages.seenHash(id, path),
      output: (delta, partial) => emit({ type: 'tool_output', id: origin.call_id, delta, partial }),
      askUser: async (question, options) =>
        interactive ? prompts.askQuestion({ call_id: origin.call_id, question, options }) : undefined,
      typist: interactive
        ? engine.inputs.typistFor({ sessionId: id, callId: origin.call_id, prompts })
        : undefined,
      sandbox: engine.sandbox,
      offload: engine.threads.offloadFor(signal),
      network: engine.network,
      web: config.web,
      jobs: engine.jobs.of(assignment?.jobsOf ?? id),
      helpers: {
        spawn: async (prompt, readOnly) => children.spawn(await caller(), prompt, readOnly),
        delegate: async (goal) => children.delegate(await caller(), goal),
      },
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
