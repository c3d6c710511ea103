import { Grants } from '@shared/permissions'
import { z } from 'zod'
import { readKept, writeKept } from '../../ui/kept'
import { useWorkspaces } from '../../workspaces/store'
import { NEW_TASK, showTask } from '../store'

export const Form = z.object({
  goal: z.string().default(''),
  /** For this task alone. Without it, the active one. */
  process: z.string().optional(),
  grants: Grants.default({ edits: true, commands: false, web: false }),
  review_plan: z.boolean().default(true),
  check: z.string().default(''),
  steps: z.string().default(''),
  tokens: z.string().default(''),
  minutes: z.string().default(''),
})
export type Form = z.infer<typeof Form>

export function formKeyOf(workspace: string): string {
  return `new-task:${workspace}`
}

/** Opens the form with a process chosen. A goal that was left in it stays, below the new one. */
export function openNewTask({ process, goal }: { process: string; goal: string }): void {
  const key = formKeyOf(useWorkspaces.getState().current?.path ?? '')
  const form = readKept(localStorage, key, Form) ?? Form.parse({})
  const goals = goal.includes(form.goal.trim()) ? [goal] : [goal, form.goal]
  writeKept(localStorage, key, { ...form, process, goal: goals.join('\n\n').trim() })
  showTask(NEW_TASK)
}
