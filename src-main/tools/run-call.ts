import type { Outcome, ToolResult } from '@shared/messages'
import { SnapshotFailure } from '../changelog/snapshots'
import type { Watching } from '../changelog/watcher'
import { hasCode, messageOf } from '../errors'
import { hideKeys } from '../known-keys'
import { decide } from '../policy/decide'
import { inspectCall } from '../policy/inspect'
import type { Destination, Request } from '../policy/request'
import type { FileWrite } from '../workspace/file-state'
import { headOf } from '../workspace/lines'
import {
  authorize,
  authorizeWithoutUndo,
  type Gate,
  type Permit,
  type Proposal,
  type Refusal,
  type Verdict,
} from './authorize'
import { barredNote } from './barred-note'
import { Decisions } from './decisions'
import { propose } from './propose'
import type { ToolContext, ToolOutput } from './tool'
import { type CheckedCall, onlyReads } from './validate-call'

const MAX_ATTEMPTS = 5

export const NEVER_RAN = 'This call never ran and had no effect.'
export const MAY_HAVE_RUN = 'This call had started and may have had effects. Check before you repeat it.'

export interface HookAnswer {
  blocked?: { hook: string; why: string }
}

export interface CallHost extends Gate {
  /** What depends on policy is added here. */
  context: Omit<ToolContext, 'isOffLimits' | 'reach'>
  hooks: {
    has(event: 'before_tool' | 'after_tool', request: Request): Promise<boolean>
    run(event: 'before_tool' | 'after_tool', request: Request, fields?: object): Promise<HookAnswer>
  }
  /** Resolves once the start is on record. */
  started(title: string, allowedBy: string, amended: boolean): Promise<void>
  write(writes: FileWrite[]): Promise<void>
  /** Resolves once the workspace's state before the call is stored. */
  watch(title: string, request: Request): Promise<Watching>
  /** Applies the writes, if any, with nothing saved, and puts that on record. */
  withoutUndo(title: string, writes: FileWrite[]): Promise<Watching>
  /** The call was about these paths, so the model may have to hear the instructions of their folders. */
  worksOn(request: Request): Promise<void>
  /** Nothing of the call runs any more, so what it still asks is withdrawn. */
  ended(): void
  /** Gives the function that ends the listening. */
  onModeSwitch(listener: () => void): () => void
}

export interface FinishedCall {
  result: ToolResult
  seen: ToolOutput['seen']
}

type Finish = Omit<ToolOutput, 'outcome'> & { outcome?: Outcome; amended?: boolean }

interface Progress {
  decisions: Decisions
  /** Set once no hook and no rule has refused the call. */
  named?: Request
  /** Set once the call has begun to run. */
  running?: Request
  watching?: Watching
}

/**
 * The one path for a tool call: validate, hooks, decide, ask, snapshot, run, truncate. It always gives a result.
 * `ahead` is what the user has already said to it in a joint review.
 */
export async function runCall(checked: CheckedCall, host: CallHost, ahead?: Verdict): Promise<FinishedCall> {
  const { call, title } = checked
  const progress: Progress = { decisions: new Decisions(host, call.id) }
  const finish = await attempt(checked, host, progress, ahead).catch((error: unknown): Finish => {
    if (!host.context.signal.aborted) return { outcome: 'error', text: messageOf(error), summary: title }
    return progress.running
      ? { outcome: 'interrupted', text: `The user stopped the turn. ${MAY_HAVE_RUN}`, summary: title }
      : { outcome: 'not_run', text: `The user stopped the turn. ${NEVER_RAN}`, summary: title }
  })
  const { seen, lingers, outcome = 'ok', text: whole, ...shown } = finish
  const note = 'note' in checked ? `\n${checked.note}` : ''
  const kept = bounded(hideKeys(whole), host.context.maxResultChars)
  const text = kept + note + ('barred' in checked ? barredNote(kept, outcome, checked.barred) : '')
  const feedback = await afterHooks(host, progress, title, { ok: outcome === 'ok', outcome, text }).catch(
    (error: unknown) =>
      host.context.signal.aborted ? '' : `\n[The after_tool hooks did not run: ${messageOf(error)}]`,
  )
  const recorded = await progress.watching?.end(lingers)
  const unheard = await tellInstructions(host, progress)
  void Promise.resolve(lingers).then(() => host.ended())
  return {
    result: {
      role: 'tool',
      call_id: call.id,
      name: call.name,
      outcome,
      text: text + feedback + unheard,
      ...shown,
      decided_by: progress.decisions.lines,
      ...(recorded && { recorded }),
    },
    seen,
  }
}

async function attempt(
  checked: CheckedCall,
  host: CallHost,
  progress: Progress,
  ahead?: Verdict,
): Promise<Finish> {
  const { signal } = host.context
  const { decisions } = progress
  signal.throwIfAborted()
  if ('problem' in checked) return { outcome: 'error', text: checked.problem, summary: checked.title }
  const { tool, args } = checked
  const denied = (refusal: Refusal): Finish => {
    decisions.noteCall(refusal)
    return { outcome: 'denied', text: refusal.refusal, summary: checked.title }
  }
  let earlier: Permit | undefined

  for (let attempts = 1; ; attempts++) {
    const policy = await host.policy()
    const named = await inspectCall(policy, tool, tool.access?.(args) ?? {})
    const { blocked } = attempts === 1 ? await host.hooks.run('before_tool', named) : {}
    if (blocked)
      return denied({ refusal: `A hook blocked this call: ${blocked.why}`, by: `hook ${blocked.hook}` })
    const first = decide(policy, named)
    if (first.verdict === 'deny') return denied({ refusal: first.reason, by: first.by })
    progress.named = named
    if (ahead && 'refusal' in ahead) return denied(ahead)

    const context = { ...host.context, reach: (destination: Destination) => decisions.reach(destination) }
    const proposal = await propose(checked, policy, named, context)
    // A hook, or working out a change, may take long enough for the user to change the rules.
    const isFresh = onlyReads(checked) && !(await host.hooks.has('before_tool', named))
    const attempted = { ...proposal, earlier: earlier ?? ahead, isRetry: attempts > 1 }
    const permit = await authorize(host, attempted, isFresh ? policy : undefined)
    if ('refusal' in permit) return denied(permit)
    decisions.noteCall(permit)
    const { action, request, amended } = permit

    signal.throwIfAborted()
    const command = amended && action.preview?.type === 'command' ? action.preview.command : undefined
    const title = command === undefined ? checked.title : tool.title(Object.assign({}, args, { command }))
    await host.started(title, permit.by, amended)
    try {
      const secured = await secure(host, { ...proposal, title, request, proposed: action })
      if (secured && 'refusal' in secured) return denied(secured)
      progress.watching = secured
    } catch (error) {
      if (!hasCode(error, 'stale_file') || attempts === MAX_ATTEMPTS) throw error
      // What is approved is what runs: a file that moved in between gets a new diff, and a new question.
      earlier = permit
      continue
    }
    if (!action.writes?.length) signal.throwIfAborted()
    progress.running = request
    return { ...(await action.run(permit.clearance)), ...(amended && { amended }) }
  }
}

/** What a hook has to tell the model. After a change it may make its own, as a formatter does, so it is watched. */
async function afterHooks(
  host: CallHost,
  progress: Progress,
  title: string,
  result: object,
): Promise<string> {
  const { running } = progress
  if (!running || host.context.signal.aborted || !(await host.hooks.has('after_tool', running))) return ''
  if (mayWrite(running)) progress.watching ??= await host.watch(title, running)
  const { blocked } = await host.hooks.run('after_tool', running, { result })
  return blocked ? `\n[The call is done, but a hook objects: ${blocked.why}]` : ''
}

/** Gives a note for the result, where that failed. */
async function tellInstructions(host: CallHost, { running, named }: Progress): Promise<string> {
  const request = running ?? named
  try {
    if (request) await host.worksOn(request)
    return ''
  } catch (error) {
    return `\n[The instructions of this call's folders could not be read: ${messageOf(error)}]`
  }
}

function mayWrite({ effects, foreign }: Request): boolean {
  return foreign !== undefined || effects.some((effect) => effect === 'writes' || effect === 'runs')
}

/**
 * Makes the call undoable. Known writes are saved and applied. Any other call that may write is watched, whichever
 * tool makes it. Where no snapshot can be saved, only the user can let it go on.
 */
async function secure(host: CallHost, proposal: Proposal): Promise<Watching | Refusal | undefined> {
  const { title, request, proposed } = proposal
  try {
    if (proposed.writes?.length) await host.write(proposed.writes)
    return mayWrite(request) && !proposed.writes ? await host.watch(title, request) : undefined
  } catch (error) {
    if (!(error instanceof SnapshotFailure)) throw error
    const refusal = await authorizeWithoutUndo(host, proposal, error.problem)
    return refusal ?? host.withoutUndo(title, proposed.writes ?? [])
  }
}

function bounded(text: string, limit: number): string {
  if (text.trim() === '') return '(no output)'
  if (text.length <= limit) return text
  return `${headOf(text, limit)}\n[Cut here: ${text.length - limit} more characters.]`
}
