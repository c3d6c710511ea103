import type { Approval, ApprovalAnswer } from '@shared/prompts'
import { decide, type Policy, type Request } from '../policy/decide'
import type { NewGrant } from '../store/grants'
import { displayPath } from '../workspace/paths'
import type { Action } from './tool'

export type ApprovalRequest = Omit<Approval, 'type' | 'id'>

export interface Gate {
  /** Read at each decision, since the user may switch the mode during a turn. */
  policy(): Policy
  grants: { has(grant: NewGrant): Promise<boolean>; add(grant: NewGrant): Promise<void> }
  /** Resolves to undefined where there is nobody to ask. */
  approve(request: ApprovalRequest): Promise<ApprovalAnswer | undefined>
}

export interface Proposal {
  callId: string
  title: string
  request: Request
  action: Action
  /** The user has to look again, whatever the policy says now. */
  askAgain: boolean
}

export type Permit =
  { allowed: true; by: string; asked: boolean; edited?: string } | { allowed: false; reason: string }

/** The one approval core: policy first, then what the user allowed for always, then the user. */
export async function authorize(gate: Gate, proposal: Proposal): Promise<Permit> {
  const { request, action, askAgain } = proposal
  const policy = gate.policy()
  const decision = decide(policy, request)
  if (decision.verdict === 'deny') return { allowed: false, reason: decision.reason }
  if (decision.verdict === 'allow' && !askAgain) return { allowed: true, by: decision.by, asked: false }

  const grant =
    decision.verdict === 'ask' && !decision.guarded ? grantFor(policy.workspace, proposal) : undefined
  if (grant && !askAgain && (await gate.grants.has(grant))) {
    return { allowed: true, by: 'always allowed', asked: false }
  }

  const reason = decision.verdict === 'ask' && !askAgain ? decision.reason : CHANGED_MEANWHILE
  const answer = await gate.approve({
    call_id: proposal.callId,
    tool: request.tool,
    title: proposal.title,
    reason,
    preview: action.preview ?? { type: 'list', lines: [proposal.title, ...new Set(request.paths)] },
    editable: action.amend !== undefined,
    always: grant ? describeGrant(grant) : null,
  })
  if (!answer) return { allowed: false, reason: `${reason} Nobody is there to ask, so the call was denied.` }
  if (!answer.approved) {
    const why = answer.reason?.trim()
    return { allowed: false, reason: `The user denied this call.${why ? ` Their reason: ${why}` : ''}` }
  }

  const { edited } = answer
  if (answer.always && grant) {
    await gate.grants.add(grant.kind === 'command' ? { ...grant, target: edited ?? grant.target } : grant)
  }
  return { allowed: true, by: 'the user', asked: true, edited }
}

const CHANGED_MEANWHILE =
  'The file changed while you were deciding. This is the diff against its new content.'

function grantFor(workspace: string, { request, action }: Proposal): NewGrant | undefined {
  if (request.command !== undefined) return { workspace, kind: 'command', target: request.command }
  const [write] = action.writes ?? []
  if (!write || action.preview?.type !== 'edit') return undefined
  return { workspace, kind: 'file', target: displayPath(workspace, write.path) }
}

function describeGrant({ kind, target }: NewGrant): string {
  return kind === 'command' ? 'this exact command in this workspace' : `edits to ${target}`
}
