import type { Approval, ApprovalAnswer, Preview } from '@shared/prompts'
import { mergeText } from '../changelog/merge'
import { LoomError } from '../errors'
import { decide, type Policy } from '../policy/decide'
import type { Request } from '../policy/request'
import type { NewGrant } from '../store/grants'
import { displayPath } from '../workspace/paths'
import type { Action } from './tool'

export type ApprovalRequest = Omit<Approval, 'type' | 'id'>

export interface Gate {
  /** Read at each decision, since the user may switch the mode during a turn. */
  policy(): Promise<Policy>
  grants: { has(grant: NewGrant): Promise<boolean>; add(grant: NewGrant): Promise<void> }
  /** Resolves to undefined where there is nobody to ask. */
  approve(request: ApprovalRequest): Promise<ApprovalAnswer | undefined>
}

export interface Proposal {
  callId: string
  title: string
  request: Request
  proposed: Action
  /** The permit for this same call, before its file changed. */
  earlier: Permit | undefined
}

export interface Permit {
  action: Action
  by: string
  /** The action has the user's own content or command. */
  amended: boolean
}

export interface Refusal {
  refusal: string
}

type Verdict = Permit | Refusal

const THE_USER = 'the user'
const CHANGED_MEANWHILE =
  'The file changed while you were deciding. This is the diff against its new content.'

/** The one approval core: policy first, then what the user allowed for always, then the user. */
export async function authorize(gate: Gate, proposal: Proposal): Promise<Verdict> {
  const { request, proposed, earlier } = proposal
  const allow = (by: string): Permit => ({ action: proposed, by, amended: false })
  const policy = await gate.policy()
  const decision = decide(policy, request)
  if (decision.verdict === 'deny') return { refusal: decision.reason }

  const guarded = decision.verdict === 'ask' && decision.guarded
  const grant = guarded ? undefined : grantFor(policy.workspace, proposal)
  if (earlier?.by === THE_USER) {
    return ask(gate, proposal, {
      reason: CHANGED_MEANWHILE,
      grant,
      draft: await carryOver(earlier, proposed),
    })
  }
  if (decision.verdict === 'allow') return allow(decision.by)
  if (!guarded && proposed.writes?.length === 0) return allow('nothing changes')
  if (grant && (await gate.grants.has(grant))) return allow('always allowed')
  return ask(gate, proposal, { reason: decision.reason, grant })
}

/** No mode, rule or earlier answer stands in for this one. Undefined where the user agrees. */
export async function authorizeWithoutUndo(
  gate: Gate,
  proposal: Proposal,
  problem: string,
): Promise<Refusal | undefined> {
  const proposed = { ...proposal.proposed, amend: undefined }
  const reason = `If approved, this call cannot be undone. ${problem}`
  const verdict = await ask(gate, { ...proposal, proposed }, { reason, grant: undefined })
  if (!('refusal' in verdict)) return undefined
  return { refusal: verdict.refusal.includes(problem) ? verdict.refusal : `${problem} ${verdict.refusal}` }
}

interface Asking {
  reason: string
  grant: NewGrant | undefined
  /** What the user has made of the proposal so far. */
  draft?: string
}

async function ask(gate: Gate, proposal: Proposal, { reason, grant, draft }: Asking): Promise<Verdict> {
  const { request, proposed, title } = proposal
  const answer = await gate.approve({
    call_id: proposal.callId,
    tool: request.tool,
    title,
    reason,
    preview: withDraft(
      proposed.preview ?? { type: 'list', lines: [title, ...new Set(request.paths)] },
      draft,
    ),
    editable: proposed.amend !== undefined,
    always: grant ? describeGrant(grant) : null,
    rules: [],
  })
  if (!answer) return { refusal: `${reason} Nobody is there to ask, so the call was denied.` }
  if (!answer.approved) {
    const why = answer.reason?.trim()
    return { refusal: `The user denied this call.${why ? ` Their reason: ${why}` : ''}` }
  }

  const edited = answer.edited ?? draft
  let action = proposed
  try {
    if (edited !== undefined) action = await amend(proposed, edited)
  } catch (error) {
    if (!(error instanceof LoomError)) throw error
    return ask(gate, proposal, {
      reason: `Your version cannot be used. ${error.message}`,
      grant,
      draft: edited,
    })
  }
  if (answer.always && grant) {
    await gate.grants.add(grant.kind === 'command' ? { ...grant, target: edited ?? grant.target } : grant)
  }
  return { action, by: THE_USER, amended: action !== proposed }
}

function amend(proposed: Action, edited: string): Promise<Action> {
  if (!proposed.amend) throw new LoomError('invalid_input', 'This call can only be approved as it is.')
  return proposed.amend(edited)
}

function withDraft(preview: Preview, draft: string | undefined): Preview {
  if (draft === undefined || preview.type === 'list') return preview
  return preview.type === 'edit' ? { ...preview, after: draft } : { ...preview, command: draft }
}

/** The user's own version of an edit, on top of the file as it is now. */
async function carryOver({ action, amended }: Permit, { preview }: Action): Promise<string | undefined> {
  if (!amended || action.preview?.type !== 'edit' || preview?.type !== 'edit') return undefined
  return (await mergeText(action.preview.before ?? '', preview.before ?? '', action.preview.after)).value
}

function grantFor(workspace: string, { request, proposed }: Proposal): NewGrant | undefined {
  if (request.command !== undefined) return { workspace, kind: 'command', target: request.command }
  const [write] = proposed.writes ?? []
  if (!write || proposed.preview?.type !== 'edit') return undefined
  return { workspace, kind: 'file', target: displayPath(workspace, write.path) }
}

function describeGrant({ kind, target }: NewGrant): string {
  return kind === 'command' ? 'this exact command in this workspace' : `edits to ${target}`
}
