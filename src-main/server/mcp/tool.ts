import type { InputRequiredResult, ServerContext, ToolAnnotations } from '@modelcontextprotocol/server'
import { z } from 'zod'
import type { Service } from '../../service/service'
import type { Leave } from './leave'
import type { Person } from './person'

/** What a tool works with. */
export interface Call {
  service: Service
  leave: Leave
  person: Person
  context: ServerContext
  /** The tasks that this client has started, or that the person has let it direct. */
  entrusted: Set<string>
}

/** Clients give their model either the text or the data, so each says all. */
export interface Answer<Data> {
  text: string
  data: Data
  isError?: boolean
}

export interface Tool<Input extends z.ZodObject = z.ZodObject, Output extends z.ZodObject = z.ZodObject> {
  name: string
  description: string
  annotations: ToolAnnotations
  input: Input
  output: Output
  run(input: z.output<Input>, call: Call): Promise<Answer<z.input<Output>> | InputRequiredResult>
}

export function defineTool<Input extends z.ZodObject, Output extends z.ZodObject>(
  tool: Tool<Input, Output>,
): Tool {
  return tool
}

export const READS: ToolAnnotations = { readOnlyHint: true, openWorldHint: false }
/** A task may change and delete files, run commands and reach the web, as far as the person allows. */
export const SETS_TO_WORK: ToolAnnotations = {
  readOnlyHint: false,
  destructiveHint: true,
  openWorldHint: true,
}

export const TaskId = z.string().trim().min(1).max(200).describe('From start_task or list_tasks')

export const Workspace = z
  .string()
  .min(1)
  .max(4096)
  .optional()
  .describe("A folder's path. Default: the folder that this server was started with")

export const Cursor = z.string().max(200).optional().describe('next_cursor of the page before')

export function textOf(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join('\n')
}

export function nextPage(cursor: string | null): string | false {
  return cursor !== null && `There are more. Call again with cursor "${cursor}".`
}
