import type { ToolSpec } from '../models/model'
import { schemaOf } from '../tools/schema'
import type { Tool } from '../tools/tool'

export function specOf(tool: Tool): ToolSpec {
  // An example is shown once a call has gone wrong.
  const { examples: _, ...parameters } = schemaOf(tool)
  return { name: tool.name, description: tool.description, parameters }
}
