import { Hunk } from '@shared/hunks'
import { Approval } from '@shared/prompts'
import { z } from 'zod'
import { create } from 'zustand'
import { readKept, writeKept } from '../ui/kept'

const KEY = 'approval-choices'
/** What a reload brings back: the choices of so many approvals, each with a text of this length at most. */
const MAX_KEPT = 50
const MAX_KEPT_CHARACTERS = 40_000

/** What the user has made of a proposal. `count` is of the lines that then change. */
const Choice = z.object({
  edited: z.string().optional(),
  rejected: z.array(Hunk).optional(),
  count: Approval.shape.count,
})
export type Choice = z.infer<typeof Choice>

/** By prompt id, and only where it differs from the proposal. They last through a look at another session. */
export const useChoices = create<Record<string, Choice | undefined>>(
  () => readKept(sessionStorage, KEY, z.record(z.string(), Choice)) ?? {},
)

export function choiceOf(promptId: string): Choice | undefined {
  return useChoices.getState()[promptId]
}

export function choose(promptId: string, patch: Choice): void {
  const choice = { ...choiceOf(promptId), ...patch }
  keep(promptId, choice.edited !== undefined || choice.rejected?.length ? choice : undefined)
}

/** A text box turns every line ending into `\n`, which alone is no edit. */
export function keepEdit(promptId: string, proposed: string, text: string, more?: Choice): void {
  choose(promptId, { ...more, edited: text === proposed.replace(/\r\n?/g, '\n') ? undefined : text })
}

export function forgetChoice(promptId: string): void {
  keep(promptId, undefined)
}

/** Nothing of the edit is left, so that approving it is a denial. */
export function isAllRejected({ rejected, count }: Choice = {}): boolean {
  return Boolean(rejected?.length) && count?.added === 0 && count.removed === 0
}

function keep(promptId: string, choice: Choice | undefined): void {
  if (!choice && !choiceOf(promptId)) return
  useChoices.setState({ [promptId]: choice })
  const kept = Object.entries(useChoices.getState()).filter(
    ([, each]) => each && (each.edited?.length ?? 0) <= MAX_KEPT_CHARACTERS,
  )
  writeKept(sessionStorage, KEY, Object.fromEntries(kept.slice(-MAX_KEPT)))
}
