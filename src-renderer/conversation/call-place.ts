import { firstChangedLine } from '@shared/changed-line'
import type { ToolResult } from '@shared/messages'
import { z } from 'zod'

export interface Place {
  path: string
  line?: number
}

/** These leave a file at their `path`, or at their `destination`. */
const FILE_TOOLS = new Set([
  'read_file',
  'analyze_code',
  'notebook_edit',
  'spreadsheet',
  'document_write',
  'move_file',
])
const FileArguments = z.object({
  path: z.string().optional(),
  destination: z.string().optional(),
  offset: z.number().int().positive().optional().catch(undefined),
})

/** The file that a finished call is about, and the line that it read or changed first. */
export function placeOf({ name, outcome, details }: ToolResult, json: string | undefined): Place | undefined {
  if (outcome !== 'ok' || name === 'delete_file') return undefined
  if (details?.type === 'diff') return { path: details.path, line: firstChangedLine(details.diff) }
  if (!FILE_TOOLS.has(name) || json === undefined) return undefined
  const { path, destination = path, offset } = argumentsOf(json) ?? {}
  return destination ? { path: destination, line: name === 'read_file' ? offset : undefined } : undefined
}

/** The engine mends some JSON that is broken. Such a call only goes without its link. */
function argumentsOf(json: string): z.infer<typeof FileArguments> | undefined {
  try {
    return FileArguments.safeParse(JSON.parse(json)).data
  } catch {
    return undefined
  }
}
