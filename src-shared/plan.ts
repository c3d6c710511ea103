import { z } from 'zod'

export const MAX_SUBTASKS = 100

export const Tier = z.number().int().min(1).max(3)

export const PlannedSubtask = z.object({
  id: z.string().trim().max(80),
  description: z.string().trim().max(20_000),
  depends_on: z.array(z.string().trim().max(80)).default([]),
  acceptance_criteria: z.string().trim().max(20_000),
  /** Relative to the workspace. Each must exist, and not be empty, when the subtask ends. */
  expected_files: z.array(z.string().trim().min(1).max(4096)).max(100).default([]),
  verification_tier: Tier.default(1),
  /** Null keeps the task's model. */
  model_tier: Tier.nullable().default(null),
})
export type PlannedSubtask = z.infer<typeof PlannedSubtask>

type Node = Pick<PlannedSubtask, 'id' | 'depends_on'>

/** Why a plan cannot run, all reasons at once. It may also depend on the subtasks in `kept`. */
export function planProblems(plan: readonly PlannedSubtask[], kept: readonly string[] = []): string[] {
  if (plan.length === 0) return ['The plan has no subtasks.']
  if (plan.length > MAX_SUBTASKS)
    return [`The plan has ${plan.length} subtasks, and may have ${MAX_SUBTASKS}.`]
  const ids = plan.map(({ id }) => id)
  const known = new Set([...ids, ...kept])
  const problems = plan.flatMap(
    ({ id, description, depends_on, acceptance_criteria, expected_files }, index) => [
      id === '' && `Subtask ${index + 1} has no id.`,
      !isPlainId(id) && `The id of subtask ${index + 1} must be one line of plain text.`,
      id !== '' && ids.indexOf(id) < index && `Duplicate id: "${id}" is used more than once.`,
      description === '' && `"${id}" has no description.`,
      acceptance_criteria === '' && `"${id}" has no acceptance criteria.`,
      ...depends_on.map((other) => !known.has(other) && `"${id}" depends on the unknown subtask "${other}".`),
      ...expected_files.map(
        (path) =>
          leavesWorkspace(path) &&
          `"${id}" expects ${path}. Give a path within the workspace, relative to it.`,
      ),
    ],
  )
  const cycle = findCycle(plan)
  if (cycle) problems.push(`The dependencies form a cycle: ${cycle.join(' → ')}.`)
  return [...new Set(problems)].filter((problem) => problem !== false)
}

/** These ids, and those of all that depends on them, directly or not. */
export function withDependents(plan: readonly Node[], ids: readonly string[]): Set<string> {
  const found = new Set(ids)
  for (const id of found) for (const node of plan) if (node.depends_on.includes(id)) found.add(node.id)
  return found
}

export function isPlainId(id: string): boolean {
  return !/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/u.test(id)
}

export function leavesWorkspace(path: string): boolean {
  return /^([\\/~]|[a-z]:)|(^|[\\/])\.\.([\\/]|$)/i.test(path)
}

/** One cycle, with its first id again at the end. */
export function findCycle(plan: readonly Node[]): string[] | undefined {
  const needs = new Map(plan.map(({ id, depends_on }) => [id, depends_on]))
  const clear = new Set<string>()
  function visit(id: string, path: string[]): string[] | undefined {
    if (path.includes(id)) return [...path.slice(path.indexOf(id)), id]
    if (clear.has(id)) return undefined
    for (const next of needs.get(id) ?? []) {
      const cycle = visit(next, [...path, id])
      if (cycle) return cycle
    }
    clear.add(id)
    return undefined
  }
  return plan.map(({ id }) => visit(id, [])).find(Boolean)
}
