import type { ToolSpec } from '../models/model'
import { schemaOf } from '../tools/schema'
import type { Tool } from '../tools/tool'

// The same object each time, so that it is counted once.
const specs = new WeakMap<Tool, ToolSpec>()

export function specOf(tool: Tool): ToolSpec {
  // An example is shown once a call has gone wrong.
  const { examples: _, ...parameters } = schemaOf(tool)
  const spec = specs.get(tool) ?? { name: tool.name, description: tool.description, parameters }
  specs.set(tool, spec)
  return spec
}
