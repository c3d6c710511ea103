import { isDeepStrictEqual } from 'node:util'
import type { RuleLevel } from '@shared/permissions'
import type { Approval, ApprovalAnswer, Preview } from '@shared/prompts'
import { LoomError, messageOf } from '../errors'
import { rulesForOwnCommand } from '../policy/always'
import { clearanceOf, decide, type Policy } from '../policy/decide'
import { inspectCall } from '../policy/inspect'
import type { Clearance, Request } from '../policy/request'
import { diffText } from '../workspace/diff'
import type { Action } from './tool'
import { carryOver, draftOf, isUntouched, type Version, withDraft, withVersion } from './version'

export type ApprovalRequest = Omit<Approval, 'type' | 'id'>

export interface Gate {
  /** Read at each decision, since the user may change the mode or the rules during a turn. */
  policy(): Promise<Policy>
  allowAlways(rules: string[], level: RuleLevel): Promise<void>
  /** Resolves to undefined where there is nobody to ask. */
  approve(request: ApprovalRequest): Promise<ApprovalAnswer | undefined>
  /** The user has begun to change what this call proposed. */
  isHeld(): boolean
}

export interface Proposal {
  callId: string
  title: string
  request: Request
  proposed: Action
  /** A permit for this same call: from a joint review, or from before its file changed. */
  earlier?: Permit
  /** The write that `earlier` permitted found its file changed. */
  isRetry?: boolean
}

export interface Permit {
  action: Action
  /** Of the user's own command, where they changed it. */
  request: Request
  clearance: Clearance
  by: string
  /** The action has the user's own content or command. */
  amended: boolean
  /** Where the user was asked: what about, and what they made of it. */
  asked?: { proposed: Action; version: Version }
}

export interface Refusal {
  refusal: string
  by: string
}

export type Verdict = Permit | Refusal

export const THE_USER = 'the user'
const CHANGED_MEANWHILE =
  'The file changed while you were deciding. This is the diff against its new content.'
const CHOICES_CLEARED = 'The text under this edit has changed, so your choices in it were cleared.'
const ALL_REJECTED = 'The user rejected every hunk of this edit, so the file was not changed.'
const SHELL = { name: 'shell_execute', effects: ['runs', 'writes'] } as const

/** The one approval core: policy first, then the user. */
export async function authorize(gate: Gate, proposal: Proposal, justRead?: Policy): Promise<Verdict> {
  const { request, proposed, earlier } = proposal
  const policy = justRead ?? (await gate.policy())
  const clearance = clearanceOf(policy, request)
  const allow = (by: string): Permit => ({ action: proposed, request, clearance, by, amended: false })
  const decision = decide(policy, request)
  if (decision.verdict === 'deny') return { refusal: decision.reason, by: decision.by }

  const rules = decision.verdict === 'ask' ? decision.always : []
  if (earlier?.asked) {
    const { asked, amended } = earlier
    const stands = !proposal.isRetry && isSameChange(asked.proposed, proposed)
    const action = stands && (await withVersion(proposed, asked.version))
    if (action) return { ...allow(THE_USER), action, amended, asked }
    const draft = isUntouched(asked.version) ? undefined : await carryOver(earlier.action, proposed)
    return ask(gate, proposal, { reason: CHANGED_MEANWHILE, rules, draft })
  }
  if (gate.isHeld() && proposed.writes?.length) {
    const reason = decision.verdict === 'ask' ? `${CHOICES_CLEARED} ${decision.reason}` : CHOICES_CLEARED
    return ask(gate, proposal, { reason, rules: [] })
  }
  if (decision.verdict === 'allow') return allow(decision.by)
  if (!decision.guarded && proposed.writes?.length === 0) return allow('nothing changes')
  return ask(gate, proposal, { reason: decision.reason, rules })
}

/** No mode, rule or earlier answer stands in for this one. Undefined where the user agrees. */
export async function authorizeWithoutUndo(
  gate: Gate,
  proposal: Proposal,
  problem: string,
): Promise<Refusal | undefined> {
  const proposed = { ...proposal.proposed, amend: undefined, divide: undefined }
  const reason = `If approved, this call cannot be undone. ${problem}`
  const verdict = await ask(gate, { ...proposal, proposed }, { reason, rules: [] })
  if (!('refusal' in verdict)) return undefined
  return verdict.refusal.includes(problem)
    ? verdict
    : { ...verdict, refusal: `${problem} ${verdict.refusal}` }
}

interface Asking {
  reason: string
  /** What "always" would store. */
  rules: string[]
  /** What the user has made of the proposal so far. */
  draft?: string
}

async function ask(gate: Gate, proposal: Proposal, { reason, rules, draft }: Asking): Promise<Verdict> {
  const { proposed, title } = proposal
  const before = await gate.policy()
  const { sandboxed } = clearanceOf(before, proposal.request)
  const preview = proposed.preview ?? { type: 'list', lines: [title, ...new Set(proposal.request.paths)] }
  const sandbox = sandboxed ? 'inside' : before.sandbox === 'off' ? 'none' : 'outside'
  const shown = withDraft(preview.type === 'command' ? { ...preview, sandbox } : preview, draft)
  const answer = await gate.approve({
    call_id: proposal.callId,
    tool: proposal.request.tool,
    title,
    reason,
    preview: shown,
    editable: proposed.amend !== undefined,
    ...(shown.type === 'edit' && { divisible: proposed.divide !== undefined, count: await countOf(shown) }),
    always: rules.length > 0 ? rules.join(', ') : null,
    rules,
  })
  if (!answer)
    return { refusal: `${reason} Nobody is there to ask, so the call was denied.`, by: 'nobody to ask' }
  if (!answer.approved) return denial('The user denied this call.', answer)

  const edited = answer.edited ?? draft
  const version = { edited, rejected: answer.rejected }
  const again = (why: string): Promise<Verdict> =>
    ask(gate, proposal, { reason: why, rules, draft: draftOf(preview, version) })
  let action: Action | undefined
  try {
    action = await withVersion(proposed, version)
  } catch (error) {
    if (!(error instanceof LoomError)) throw error
    return again(`Your version cannot be used. ${error.message}`)
  }
  if (!action) return denial(ALL_REJECTED, answer)

  // The rules may have changed while the dialog was open, and the user's own command is another call.
  const policy = await gate.policy()
  const command = preview.type === 'command' && edited !== preview.command ? edited : undefined
  const request =
    command === undefined
      ? proposal.request
      : await inspectCall(policy, SHELL, { command, unsandboxed: sandbox === 'outside' })
  const decision = decide(policy, request)
  if (decision.verdict === 'deny') {
    if (command !== undefined) return again(`Your version cannot be used. ${decision.reason}`)
    return { refusal: decision.reason, by: decision.by }
  }
  if (answer.always && rules.length > 0) {
    try {
      const granted =
        command === undefined
          ? rules
          : rulesForOwnCommand(proposal.request.tool, request, sandbox === 'outside')
      await gate.allowAlways(granted, answer.level ?? 'workspace')
    } catch (error) {
      return again(`The rule was not saved. ${messageOf(error)}`)
    }
  }
  // The user may well have approved a release script for the sake of its push.
  const clearance = { ...clearanceOf(policy, request), sandboxed, stopsPush: false }
  return {
    action,
    request,
    clearance,
    by: THE_USER,
    amended: edited !== undefined,
    asked: { proposed, version },
  }
}

function denial(what: string, { reason }: ApprovalAnswer): Refusal {
  const why = reason?.trim()
  return { refusal: why ? `${what} Their reason: ${why}` : what, by: THE_USER }
}

/** The same diff, to the same files. */
export function isSameChange(a: Action, b: Action): boolean {
  const shapeOf = ({ preview, writes = [] }: Action): unknown => [preview, writes.map(({ path }) => path)]
  return isDeepStrictEqual(shapeOf(a), shapeOf(b))
}

async function countOf({ before, after }: Extract<Preview, { type: 'edit' }>): Promise<Approval['count']> {
  const { added, removed, approximate } = await diffText(before ?? '', after)
  return { added, removed, approximate }
}
