import { z } from 'zod'
import type { ToolCall, ToolResult } from '@shared/messages'
import { messageOf } from '../errors'
import { isMapping, readJson } from '../parse-json'
import { cutLine } from '../workspace/lines'
import { unknownToolAdvice, usageOf } from './forgive/advice'
import { Forgiver } from './forgive/forgive'
import { unwrap } from './forgive/unwrap'
import { findTool } from './names'
import { schemaOf } from './schema'
import type { Tool } from './tool'

const MAX_LISTED = 4
const MAX_PROBLEM_CHARACTERS = 160
const WRONG_ARGUMENTS = /^The arguments (do not fit|are not valid JSON) /

interface Described {
  /** Under the tool's real name, so that no other name gets round a rule or a hook. */
  call: ToolCall
  title: string
  /** The arguments that the tool gets. Of a refused call, the model's own: parsed, or its text where that is not JSON. */
  given: unknown
}

/** `note` is for the model, after the result. `barred` names the tools that the result must not send it to. */
export type ValidCall = Described & { tool: Tool; args: unknown; note?: string; barred?: string[] }
export type CheckedCall = ValidCall | (Described & { problem: string })

/** Forgives what has only one reading, and answers the rest with what a correct call looks like. */
export function validateCall(written: ToolCall, tools: readonly Tool[]): CheckedCall {
  const tool = findTool(written.name, tools)
  const call = { ...written, name: tool?.name ?? written.name }
  const { given, syntaxError } = readArguments(call.arguments)
  const refuse = (problem: string): CheckedCall => ({ call, given, title: `Call ${call.name}`, problem })

  if (call.cut_off) {
    return refuse('The token limit cut this call off, so it did not run. Do the work in smaller pieces.')
  }
  if (!tool)
    return refuse(
      unknownToolAdvice(
        call.name,
        tools.filter(({ barred }) => !barred),
      ),
    )
  if (tool.barred) return refuse(tool.barred)
  const explain = (fault: string): CheckedCall =>
    refuse(`The arguments ${fault}. Nothing ran. Correct the call and send it again.\n${usageOf(tool)}`)
  const misfit = (problems: string[]): CheckedCall =>
    explain(`do not fit ${tool.name}. ${listed(problems, '. ')}`)
  if (syntaxError) return explain(`are not valid JSON (${syntaxError})`)

  try {
    // Without an argument such as append, cwd or dry_run, a call that changes things would do what nobody asked for.
    const strict = tool.effects.some((effect) => effect === 'writes' || effect === 'runs')
    const forgiver = new Forgiver(call.arguments, strict)
    // Only the server knows what its arguments mean, so it gets them as they are.
    const read = tool.mcp && isMapping(given) ? given : unwrap(given, tool)
    const parsed = tool.parameters.safeParse(tool.mcp ? read : forgiver.read(read, schemaOf(tool)), {
      error: plainly,
    })
    const problems = [...forgiver.problems, ...(parsed.error?.issues.map(problemOf) ?? [])]
    if (!parsed.success || problems.length > 0) return misfit(problems)

    const args = parsed.data
    const ignored = listed([...forgiver.ignored], ', ')
    const note = ignored && `[Ignored, as ${tool.name} has no such argument: ${ignored}.]`
    const barred = tools.filter((each) => each.barred && !each.mcp).map(({ name }) => name)
    const extras = { ...(note && { note }), ...(barred.length > 0 && { barred }) }
    return { call, given: args, tool, args, title: tool.title(args), ...extras }
  } catch (error) {
    return misfit([messageOf(error)])
  }
}

export function hadWrongArguments({ outcome, text }: ToolResult): boolean {
  return outcome === 'error' && WRONG_ARGUMENTS.test(text)
}

export function onlyReads(checked: CheckedCall): boolean {
  if (!('tool' in checked) || checked.tool.foreign) return false
  const effects = checked.tool.access?.(checked.args).effects ?? checked.tool.effects
  return effects.length === 1 && effects[0] === 'reads'
}

function readArguments(text: string): { given: unknown; syntaxError?: string } {
  try {
    return { given: text.trim() === '' ? {} : readJson(text) }
  } catch (error) {
    return { given: text, syntaxError: messageOf(error) }
  }
}

export function plainly({ input }: z.core.$ZodRawIssue): string | undefined {
  return input === undefined ? 'missing' : undefined
}

function problemOf({ path, message }: z.core.$ZodIssue): string {
  const fault = message.replace(/^Invalid (input|option): /, '').replace(/\.$/, '')
  return path.length > 0 ? `${z.core.toDotPath(path)}: ${fault}` : fault
}

function listed(items: string[], separator: string): string {
  const shown = [...new Set(items)].slice(0, MAX_LISTED)
  return shown.map((item) => cutLine(item, MAX_PROBLEM_CHARACTERS)).join(separator)
}
