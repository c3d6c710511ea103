import { PlannedSubtask, planProblems } from '@shared/plan'
import { z } from 'zod'

/** A subtask as it is typed. Dependencies name a `key`, so that they outlast a change of the id. */
export const DraftSubtask = z.object({
  key: z.string(),
  id: z.string(),
  description: z.string(),
  acceptance_criteria: z.string(),
  after: z.array(z.string()),
  /** One a line. */
  files: z.string(),
  verification_tier: z.number(),
  model_tier: z.number().nullable(),
})
export type DraftSubtask = z.infer<typeof DraftSubtask>

export function draftOfPlan(plan: readonly PlannedSubtask[]): DraftSubtask[] {
  const keyOf = (id: string): string => String(plan.findIndex((other) => other.id === id))
  return plan.map(({ id, depends_on, expected_files, ...rest }) =>
    DraftSubtask.parse({
      ...rest,
      id,
      key: keyOf(id),
      after: depends_on.map(keyOf),
      files: expected_files.join('\n'),
    }),
  )
}

export function planOfDraft(draft: readonly DraftSubtask[]): PlannedSubtask[] {
  return draft.map(({ key: _, after, files, ...typed }) => ({
    ...typed,
    id: typed.id.trim(),
    description: typed.description.trim(),
    acceptance_criteria: typed.acceptance_criteria.trim(),
    depends_on: draft.filter(({ key }) => after.includes(key)).map(({ id }) => id.trim()),
    expected_files: files.split('\n').flatMap((line) => line.trim() || []),
  }))
}

export function draftProblems(draft: readonly DraftSubtask[]): string[] {
  const plan = planOfDraft(draft)
  const overLimits = plan.flatMap((subtask) =>
    (PlannedSubtask.safeParse(subtask).error?.issues ?? []).map(
      ({ path, message }) => `"${subtask.id}", ${String(path[0]).replace('_', ' ')}: ${message}.`,
    ),
  )
  return [...new Set([...planProblems(plan), ...overLimits])]
}

export function blankSubtask(draft: readonly DraftSubtask[]): DraftSubtask {
  let number = draft.length + 1
  while (draft.some(({ id }) => id.trim() === `subtask-${number}`)) number++
  return {
    key: String(1 + Math.max(-1, ...draft.map(({ key }) => Number(key)))),
    id: `subtask-${number}`,
    ...{ description: '', acceptance_criteria: '', after: [], files: '' },
    ...{ verification_tier: 1, model_tier: null },
  }
}

/** What came after it now comes after its dependencies, so that the order holds. */
export function withoutSubtask(draft: readonly DraftSubtask[], gone: DraftSubtask): DraftSubtask[] {
  return draft
    .filter(({ key }) => key !== gone.key)
    .map((each) => {
      const after = each.after.flatMap((key) => (key === gone.key ? gone.after : key))
      return { ...each, after: [...new Set(after)].filter((key) => key !== each.key) }
    })
}
