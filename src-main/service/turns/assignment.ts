import type { Notice } from '@shared/messages'
import type { Grants } from '@shared/permissions'
import { counted } from '@shared/words'
import { LoomError } from '../../errors'
import { standingLeave } from '../../policy/policy'
import type { Assignment, Authority } from '../work'

const MAX_REMINDERS = 2

/** Never more than the parent's. One that only reads keeps what of its parent's leave a reading call may need. */
export async function authorityOf({ parent, readOnly }: Assignment): Promise<Authority> {
  const authority = await parent.authority()
  if (!readOnly) return authority
  const has = (kind: keyof Grants): boolean => standingLeave(authority, kind) !== undefined
  // The mode still refuses each command that may write. An MCP tool needs both.
  return { mode: 'read-only', grants: { edits: false, commands: has('commands'), web: has('web') } }
}

/** Keeps a child's turn within its steps, and to its job. */
export class Supervisor {
  private readonly assignment: Assignment
  private steps = 0
  private reminders = 0

  constructor(assignment: Assignment) {
    this.assignment = assignment
  }

  async beforeStep(): Promise<void> {
    const { maxSteps, parent } = this.assignment
    if (this.steps++ >= maxSteps)
      throw new LoomError(
        'step_limit',
        `It reached its limit of ${counted(maxSteps, 'step')} before it was done.`,
      )
    await parent.beforeStep()
  }

  /** For a model that has stopped. */
  objection(): Notice | undefined {
    const { reminder, isDone } = this.assignment
    if (reminder === undefined || isDone?.() || this.reminders++ >= MAX_REMINDERS) return undefined
    return { role: 'notice', text: `Loom reminded the model: ${reminder}`, for_model: `[Loom] ${reminder}` }
  }
}
