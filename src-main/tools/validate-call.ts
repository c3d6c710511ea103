import type { ToolCall, ToolResult } from '@shared/messages'
import { messageOf, parseInput } from '../errors'
import type { Tool } from './tool'

interface Described {
  call: ToolCall
  title: string
  /** The arguments as the model gave them: parsed, or its text where that is not JSON. */
  given: unknown
}

export type ValidCall = Described & { tool: Tool; args: unknown }
export type CheckedCall = ValidCall | (Described & { problem: string })

export function validateCall(call: ToolCall, tools: readonly Tool[]): CheckedCall {
  const { given, syntaxError } = readArguments(call.arguments)
  const refuse = (problem: string): CheckedCall => ({ call, given, title: `Call ${call.name}`, problem })

  if (call.cut_off) {
    return refuse('The token limit cut this call off, so it did not run. Do the work in smaller pieces.')
  }
  const tool = tools.find(({ name }) => name === call.name)
  if (!tool) {
    return refuse(
      `There is no tool named "${call.name}". Use one of: ${tools.map(({ name }) => name).join(', ')}.`,
    )
  }
  if (syntaxError) return refuse(`The arguments are not valid JSON (${syntaxError}). Send the call again.`)
  try {
    const args = parseInput(tool.parameters, withoutNulls(given))
    return { call, given, tool, args, title: tool.title(args) }
  } catch (error) {
    return refuse(`The arguments do not fit ${tool.name}. ${messageOf(error)}`)
  }
}

export function hadWrongArguments({ outcome, text }: ToolResult): boolean {
  return outcome === 'error' && text.startsWith('The arguments ')
}

export function onlyReads(checked: CheckedCall): boolean {
  if (!('tool' in checked)) return false
  const effects = checked.tool.access?.(checked.args).effects ?? checked.tool.effects
  return effects.length === 1 && effects[0] === 'reads'
}

function readArguments(text: string): { given: unknown; syntaxError?: string } {
  try {
    return { given: text.trim() === '' ? {} : JSON.parse(text) }
  } catch (error) {
    return { given: text, syntaxError: messageOf(error) }
  }
}

/** Many models send null for an argument that they mean to leave out. */
function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls)
  if (typeof value !== 'object' || value === null) return value
  const entries = Object.entries(value).filter(([, each]) => each !== null)
  return Object.fromEntries(entries.map(([key, each]) => [key, withoutNulls(each)]))
}
