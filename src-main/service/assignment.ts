import type { Notice } from '@shared/messages'
import { NO_GRANTS } from '@shared/permissions'
import type { SessionKind } from '@shared/sessions'
import { counted } from '@shared/words'
import { LoomError } from '../errors'
import { standingLeave } from '../policy/policy'
import { withLoader } from '../tools/load-tools'
import { RECALL } from '../tools/recall/passages'
import { BUILT_IN_TOOLS } from '../tools/registry'
import type { Tool } from '../tools/tool'
import type { Assignment, Authority } from './work'

const MAX_REMINDERS = 2

/** The other tools that may write can also just read, and policy judges each call. */
const ONLY_WRITE = ['write_file', 'edit_file', 'move_file', 'delete_file', 'notebook_edit', 'document_write']

/** Only a conversation starts tasks, and a sub-agent starts nothing, so that no family grows without end. */
export function toolsOf(kind: SessionKind, assignment: Assignment | undefined): readonly Tool[] {
  if (!assignment) return BUILT_IN_TOOLS
  const { readOnly, alone, related = [], tools = [] } = assignment
  const barred = [
    'delegate_task',
    ...(kind === 'subtask' ? [] : ['spawn_agent']),
    ...(alone ? ['ask_user'] : []),
  ]
  const own = BUILT_IN_TOOLS.filter(({ name }) => !barred.includes(name)).map((tool) =>
    tool.name === RECALL && related.length > 0 ? { ...tool, everyday: true } : tool,
  )
  // These are not offered, and a model that calls one all the same hears from policy why it may not.
  const useless = own.filter(({ name }) => readOnly && ONLY_WRITE.includes(name))
  const offered = [...own.filter((tool) => !useless.includes(tool)), ...tools]
  return [...withLoader(offered), ...useless.map((tool) => ({ ...tool, everyday: false }))]
}

/** Never more than the parent's. One that only reads keeps the web, where its parent has that. */
export async function authorityOf({ parent, readOnly }: Assignment): Promise<Authority> {
  const authority = await parent.authority()
  if (!readOnly) return authority
  return { mode: 'read-only', grants: { ...NO_GRANTS, web: standingLeave(authority, 'web') !== undefined } }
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
