import type { ToolSpec } from '../models/model'
import { schemaOf } from '../tools/schema'
import type { Tool } from '../tools/tool'

export function specOf(tool: Tool): ToolSpec {
  return { name: tool.name, description: tool.description, parameters: schemaOf(tool) }
}
