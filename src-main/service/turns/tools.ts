import type { SessionKind } from '@shared/sessions'
import type { ProcessRuntime } from '../../processes/runtime'
import { withLoader } from '../../tools/load-tools'
import { RECALL } from '../../tools/recall/passages'
import { BUILT_IN_TOOLS } from '../../tools/registry'
import { hasOwnSkillTool } from '../../tools/skill'
import type { Tool } from '../../tools/tool'
import type { Assignment } from '../work'

/** The other tools that may write can also just read, and policy judges each call. */
const ONLY_WRITE = ['write_file', 'edit_file', 'move_file', 'delete_file', 'notebook_edit', 'document_write']

/** `served` are the MCP servers' tools, with the limits of the process and the assignment already set. */
type Added = Record<'skills' | 'served', readonly Tool[]>

/** Only a conversation starts tasks, and a sub-agent starts nothing, so that no family grows without end. */
export function toolsOf(
  kind: SessionKind,
  assignment: Assignment | undefined,
  process: ProcessRuntime | undefined,
  { skills, served }: Added = { skills: [], served: [] },
): readonly Tool[] {
  if (!assignment && !process && skills.length + served.length === 0) return BUILT_IN_TOOLS
  const { readOnly, alone, related = [], tools = [] } = assignment ?? {}
  const { bundled = [], required = [], excluded = [] } = process?.tools ?? {}
  const absent = [
    assignment && 'delegate_task',
    assignment && kind !== 'subtask' && 'spawn_agent',
    alone && 'ask_user',
  ]
  const wanted = related.length > 0 ? [...required, RECALL] : required
  const all = [...BUILT_IN_TOOLS, ...(hasOwnSkillTool(bundled) ? [] : skills), ...bundled]
    .filter(({ name }) => !absent.includes(name))
    .map((tool) => (wanted.includes(tool.name) ? { ...tool, everyday: true } : tool))
  const isExcluded = ({ name }: Tool): boolean => excluded.includes(name)
  const own = all.filter((tool) => !isExcluded(tool))
  // These are not offered, and a model that calls one all the same hears from policy why it may not.
  const useless = own.filter(({ name }) => readOnly && ONLY_WRITE.includes(name))
  const barred = ({ name }: Tool): string =>
    `The process "${process?.definition.name}" excludes ${name}, so this call did not run. Do without it.`
  return [
    ...withLoader([...own.filter((tool) => !useless.includes(tool)), ...tools, ...served]),
    ...useless.map((tool) => ({ ...tool, everyday: false })),
    ...all.filter(isExcluded).map((tool) => ({ ...tool, barred: barred(tool) })),
  ]
}
