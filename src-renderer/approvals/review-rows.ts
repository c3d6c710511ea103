import type { Approval, Preview, Prompt } from '@shared/prompts'

export type EditApproval = Approval & { preview: Extract<Preview, { type: 'edit' }> }

export function isEdit(prompt: Prompt): prompt is EditApproval {
  return prompt.type === 'approval' && prompt.preview.type === 'edit'
}

export function callOf({ source, call_id }: Approval): string {
  return `${source?.session_id ?? ''} ${call_id}`
}

/**
 * A call keeps its row once it is answered, or asked about again. Once none of them is open, another review begins.
 * Gives the same array where nothing is new.
 */
export function withOpen(rows: Approval[], open: Approval[]): Approval[] {
  const ids = new Set(rows.map(({ id }) => id))
  if (open.every(({ id }) => ids.has(id))) return rows
  const byCall = new Map(open.map((approval) => [callOf(approval), approval]))
  const known = new Set(rows.map(callOf))
  const fresh = open.filter((approval) => !known.has(callOf(approval)))
  if (fresh.length === open.length) return fresh
  return [...rows.map((row) => byCall.get(callOf(row)) ?? row), ...fresh]
}
