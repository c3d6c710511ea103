import type { Approval, Preview, Prompt } from '@shared/prompts'

export type EditApproval = Approval & { preview: Extract<Preview, { type: 'edit' }> }

export function isEdit(prompt: Prompt): prompt is EditApproval {
  return prompt.type === 'approval' && prompt.preview.type === 'edit'
}

/** One call of a review. It keeps its place once it is answered, or asked about again. */
export interface Row {
  approval: Approval
  /** The id of the approval that this one replaced. */
  replaces?: string
}

export function callOf({ source, call_id }: Approval): string {
  return `${source?.session_id ?? ''} ${call_id}`
}

/** The same array where nothing is new. Once none of its calls is open, another review begins. */
export function withOpen(rows: Row[], open: Approval[]): Row[] {
  const ids = new Set(rows.map(({ approval }) => approval.id))
  if (open.every(({ id }) => ids.has(id))) return rows
  const byCall = new Map(open.map((approval) => [callOf(approval), approval]))
  const known = new Set(rows.map(({ approval }) => callOf(approval)))
  const fresh = open.filter((approval) => !known.has(callOf(approval))).map((approval) => ({ approval }))
  if (fresh.length === open.length) return fresh
  const updated = rows.map((row): Row => {
    const approval = byCall.get(callOf(row.approval))
    return approval && approval.id !== row.approval.id ? { approval, replaces: row.approval.id } : row
  })
  return [...updated, ...fresh]
}
