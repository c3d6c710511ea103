import { Hunk } from '@shared/hunks'
import { Approval } from '@shared/prompts'
import { z } from 'zod'
import { create } from 'zustand'
import { readKept, writeKept } from '../ui/kept'

const KEY = 'approval-choices'
/** What a reload brings back: the choices of so many approvals, with so much text in all. */
const MAX_KEPT = 200
const MAX_KEPT_CHARACTERS = 1_000_000

/** What the user has made of a proposal. `count` is of the lines that then change. */
const Choice = z.object({
  edited: z.string().optional(),
  rejected: z.array(Hunk).optional(),
  count: Approval.shape.count,
})
export type Choice = z.infer<typeof Choice>

/** Null stands for a choice that did not fit. */
const restored = readKept(sessionStorage, KEY, z.record(z.string(), Choice.nullable())) ?? {}

/** By prompt id, and only where it differs from the proposal. They last through a look at another session. */
export const useChoices = create<Record<string, Choice | undefined>>(() =>
  Object.fromEntries(Object.entries(restored).map(([id, choice]) => [id, choice ?? undefined])),
)

/** The user had changed this proposal before a reload, and that is gone. */
export function wasLost(promptId: string): boolean {
  return restored[promptId] === null && !choiceOf(promptId)
}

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
  const kept: Record<string, Choice | null> = {}
  const others = Object.entries(useChoices.getState()).filter(([id, each]) => each && id !== promptId)
  let room = MAX_KEPT_CHARACTERS
  // The latest come first, since a turn that was stopped leaves its choices behind.
  for (const [id, each] of [[promptId, choice] as const, ...others.reverse()].slice(0, MAX_KEPT)) {
    if (!each) continue
    const size = each.edited?.length ?? 0
    kept[id] = size <= room ? each : null
    if (size <= room) room -= size
  }
  writeKept(sessionStorage, KEY, Object.fromEntries(Object.entries(kept).reverse()))
}
