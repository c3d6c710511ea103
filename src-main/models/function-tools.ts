import type { ToolSpec } from './model'

/** Tools as Chat Completions and Ollama both take them. Undefined for none, which leaves the field out. */
export function functionTools(
  tools: readonly ToolSpec[],
): { type: 'function'; function: ToolSpec }[] | undefined {
  if (tools.length === 0) return undefined
  return tools.map(({ name, description, parameters }) => ({
    type: 'function',
    function: { name, description, parameters },
  }))
}
