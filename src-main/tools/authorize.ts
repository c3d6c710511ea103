import type { RuleLevel } from '@shared/permissions'
import type { Approval, ApprovalAnswer, Preview } from '@shared/prompts'
import { mergeText } from '../changelog/merge'
import { LoomError, messageOf } from '../errors'
import { rulesForOwnCommand } from '../policy/always'
import { clearanceOf, decide, type Policy } from '../policy/decide'
import { inspectCall } from '../policy/inspect'
import type { Clearance, Request } from '../policy/request'
import type { Action } from './tool'

export type ApprovalRequest = Omit<Approval, 'type' | 'id'>

export interface Gate {
  /** Read at each decision, since the user may change the mode or the rules during a turn. */
  policy(): Promise<Policy>
  allowAlways(rules: string[], level: RuleLevel): Promise<void>
  /** Resolves to undefined where there is nobody to ask. */
  approve(request: ApprovalRequest): Promise<ApprovalAnswer | undefined>
}

export interface Proposal {
  callId: string
  title: string
  request: Request
  proposed: Action
  /** The permit for this same call, before its file changed. */
  earlier?: Permit
}

export interface Permit {
  action: Action
  /** Of the user's own command, where they changed it. */
  request: Request
  clearance: Clearance
  by: string
  /** The action has the user's own content or command. */
  amended: boolean
}

export interface Refusal {
  refusal: string
  by: string
}

type Verdict = Permit | Refusal

export const THE_USER = 'the user'
const CHANGED_MEANWHILE =
  'The file changed while you were deciding. This is the diff against its new content.'
const SHELL = { name: 'shell_execute', effects: ['runs', 'writes'] } as const

/** The one approval core: policy first, then the user. */
export async function authorize(gate: Gate, proposal: Proposal): Promise<Verdict> {
  const { request, proposed, earlier } = proposal
  const policy = await gate.policy()
  const clearance = clearanceOf(policy, request)
  const allow = (by: string): Permit => ({ action: proposed, request, clearance, by, amended: false })
  const decision = decide(policy, request)
  if (decision.verdict === 'deny') return { refusal: decision.reason, by: decision.by }

  const rules = decision.verdict === 'ask' ? decision.always : []
  if (earlier?.by === THE_USER) {
    return ask(gate, proposal, {
      reason: CHANGED_MEANWHILE,
      rules,
      draft: await carryOver(earlier, proposed),
    })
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
  const proposed = { ...proposal.proposed, amend: undefined }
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
  const answer = await gate.approve({
    call_id: proposal.callId,
    tool: proposal.request.tool,
    title,
    reason,
    preview: withDraft(preview.type === 'command' ? { ...preview, sandbox } : preview, draft),
    editable: proposed.amend !== undefined,
    always: rules.length > 0 ? rules.join(', ') : null,
    rules,
  })
  if (!answer)
    return { refusal: `${reason} Nobody is there to ask, so the call was denied.`, by: 'nobody to ask' }
  if (!answer.approved) {
    const why = answer.reason?.trim()
    return { refusal: `The user denied this call.${why ? ` Their reason: ${why}` : ''}`, by: THE_USER }
  }

  const edited = answer.edited ?? draft
  const again = (why: string): Promise<Verdict> => ask(gate, proposal, { reason: why, rules, draft: edited })
  let action = proposed
  try {
    if (edited !== undefined) action = await amend(proposed, edited)
  } catch (error) {
    if (!(error instanceof LoomError)) throw error
    return again(`Your version cannot be used. ${error.message}`)
  }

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
  return { action, request, clearance, by: THE_USER, amended: action !== proposed }
}

function amend(proposed: Action, edited: string): Promise<Action> {
  if (!proposed.amend) throw new LoomError('invalid_input', 'This call can only be approved as it is.')
  return proposed.amend(edited)
}

function withDraft(preview: Preview, draft: string | undefined): Preview {
  if (draft === undefined) return preview
  if (preview.type === 'edit') return { ...preview, after: draft }
  return preview.type === 'command' ? { ...preview, command: draft } : preview
}

/** The user's own version of an edit, on top of the file as it is now. */
async function carryOver({ action, amended }: Permit, { preview }: Action): Promise<string | undefined> {
  if (!amended || action.preview?.type !== 'edit' || preview?.type !== 'edit') return undefined
  return (await mergeText(action.preview.before ?? '', preview.before ?? '', action.preview.after)).value
}
