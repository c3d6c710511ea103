import type { Outcome, ToolResult } from '@shared/messages'
import { SnapshotFailure } from '../changelog/snapshots'
import type { Watching } from '../changelog/watcher'
import { LoomError, messageOf } from '../errors'
import { clearanceOf, decide } from '../policy/decide'
import { inspectCall } from '../policy/inspect'
import type { FileWrite } from '../workspace/file-state'
import { headOf } from '../workspace/lines'
import {
  authorize,
  authorizeWithoutUndo,
  type Gate,
  type Permit,
  type Proposal,
  type Refusal,
} from './authorize'
import type { Action, ToolContext, ToolOutput } from './tool'
import type { CheckedCall, ValidCall } from './validate-call'

const MAX_ATTEMPTS = 5

export const NEVER_RAN = 'This call never ran and had no effect.'
export const MAY_HAVE_RUN = 'This call had started and may have had effects. Check before you repeat it.'

export interface CallHost extends Gate {
  context: ToolContext
  /** Resolves once the start is on record. */
  started(title: string, allowedBy: string): Promise<void>
  write(writes: FileWrite[]): Promise<void>
  /** Resolves once the workspace's state before the call is stored. */
  watch(title: string): Promise<Watching>
  /** Applies the writes, if any, with nothing saved, and puts that on record. */
  withoutUndo(title: string, writes: FileWrite[]): Promise<Watching>
}

export interface FinishedCall {
  result: ToolResult
  seen: ToolOutput['seen']
}

type Finish = Omit<ToolOutput, 'outcome'> & { outcome?: Outcome; amended?: boolean }

interface Progress {
  started: boolean
  watching?: Watching
}

/** The one path for a tool call: validate, decide, ask, snapshot, run, truncate. It always gives a result. */
export async function runCall(checked: CheckedCall, host: CallHost): Promise<FinishedCall> {
  const { call, title } = checked
  const progress: Progress = { started: false }
  const finish = await attempt(checked, host, progress).catch((error: unknown): Finish => {
    if (!host.context.signal.aborted) return { outcome: 'error', text: messageOf(error), summary: title }
    return progress.started
      ? { outcome: 'interrupted', text: `The user stopped the turn. ${MAY_HAVE_RUN}`, summary: title }
      : { outcome: 'not_run', text: `The user stopped the turn. ${NEVER_RAN}`, summary: title }
  })
  const { seen, lingers, outcome = 'ok', text, ...shown } = finish
  const recorded = await progress.watching?.end(lingers)
  return {
    result: {
      role: 'tool',
      call_id: call.id,
      name: call.name,
      outcome,
      text: bounded(text, host.context.maxResultChars),
      ...shown,
      ...(recorded && { recorded }),
    },
    seen,
  }
}

async function attempt(checked: CheckedCall, host: CallHost, progress: Progress): Promise<Finish> {
  const { signal } = host.context
  signal.throwIfAborted()
  if ('problem' in checked) return { outcome: 'error', text: checked.problem, summary: checked.title }
  const denied = (text: string): Finish => ({ outcome: 'denied', text, summary: checked.title })
  let earlier: Permit | undefined

  for (let attempts = 1; ; attempts++) {
    const named = await inspectCall(
      await host.policy(),
      checked.tool,
      checked.tool.access?.(checked.args) ?? {},
    )
    const first = decide(await host.policy(), named)
    if (first.verdict === 'deny') return denied(first.reason)

    const proposed = await prepare(checked, host.context, first.verdict === 'ask' && first.guarded)
    const request = { ...named, paths: [...named.paths, ...(proposed.writes ?? []).map(({ path }) => path)] }
    const proposal = { callId: checked.call.id, title: checked.title, request, proposed, earlier }
    const permit = await authorize(host, proposal)
    if ('refusal' in permit) return denied(permit.refusal)
    const { action, amended } = permit

    signal.throwIfAborted()
    const command = amended && action.preview?.type === 'command' ? action.preview.command : undefined
    const title =
      command === undefined ? checked.title : checked.tool.title(Object.assign({}, checked.args, { command }))
    await host.started(title, permit.by)
    try {
      const secured = await secure(host, { ...proposal, title, proposed: action })
      if (secured && 'refusal' in secured) return denied(secured.refusal)
      progress.watching = secured
    } catch (error) {
      if (!(error instanceof LoomError && error.code === 'stale_file') || attempts === MAX_ATTEMPTS)
        throw error
      // What is approved is what runs: a file that moved in between gets a new diff, and a new question.
      earlier = permit
      continue
    }
    if (!action.writes?.length) signal.throwIfAborted()
    progress.started = true
    return { ...(await action.run(clearanceOf(await host.policy(), request))), ...(amended && { amended }) }
  }
}

/**
 * Makes the call undoable. Known writes are saved and applied. Any other call that may write is watched, whichever
 * tool makes it. Where no snapshot can be saved, only the user can let it go on.
 */
async function secure(host: CallHost, proposal: Proposal): Promise<Watching | Refusal | undefined> {
  const { title, request, proposed } = proposal
  const mayWrite = request.effects.some((effect) => effect === 'writes' || effect === 'runs')
  try {
    if (proposed.writes?.length) await host.write(proposed.writes)
    return mayWrite && !proposed.writes ? await host.watch(title) : undefined
  } catch (error) {
    if (!(error instanceof SnapshotFailure)) throw error
    const refusal = await authorizeWithoutUndo(host, proposal, error.problem)
    return refusal ?? host.withoutUndo(title, proposed.writes ?? [])
  }
}

/** An error may quote the file, so for a guarded path the model hears it only after the user's approval. */
async function prepare({ tool, args }: ValidCall, context: ToolContext, guarded: boolean): Promise<Action> {
  try {
    return await tool.prepare(args, context)
  } catch (error) {
    if (!guarded) throw error
    return { writes: [], run: () => Promise.reject(error) }
  }
}

function bounded(text: string, limit: number): string {
  if (text.trim() === '') return '(no output)'
  if (text.length <= limit) return text
  return `${headOf(text, limit)}\n[Cut here: ${text.length - limit} more characters.]`
}
