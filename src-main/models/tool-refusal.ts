import { LoomError } from '../errors'
import { isMcpName } from '../policy/rule-names'
import type { ServerFault } from './fault'
import type { ToolSpec } from './model'
import { saysNoTools } from './refusals'

const ABOUT_A_SCHEMA = /schema|grammar|\.parameters|function.?declarations|tools\.function/i
/** Gemini's is first, as its message has both. */
const PLACES = [/function.?declarations[.[](\d+)/gi, /\btools[.[](\d+)/g]

/** A server has refused the request for the definition of an MCP server's tool. It may go again without. */
export class ToolRefusal extends LoomError {
  readonly tools: readonly string[]
  /** False where the server did not say which, so that `tools` are all that it may have meant. */
  readonly isCertain: boolean

  constructor(fault: ServerFault, tools: readonly string[], isCertain: boolean) {
    super('bad_request', fault.message, { cause: fault })
    this.tools = tools
    this.isCertain = isCertain
  }
}

export function toolRefusalOf(fault: ServerFault, offered: readonly ToolSpec[]): ToolRefusal | undefined {
  const { ownWords, status = 400 } = fault
  // llama.cpp and Ollama answer 500 where they cannot turn a schema into a grammar.
  const isFinal = status === 400 || status === 422 || (status === 500 && /schema|grammar/i.test(ownWords))
  const names = offered.map(({ name }) => name)
  if (!isFinal || saysNoTools(ownWords) || !names.some(isMcpName)) return undefined

  const isAboutSchema = ABOUT_A_SCHEMA.test(ownWords)
  const words = new Set(ownWords.match(/[\w-]+/g))
  const places = PLACES.map((place) => [...ownWords.matchAll(place)]).find(({ length }) => length > 0) ?? []
  const byName = isAboutSchema ? names.filter((name) => words.has(name)) : []
  const named = byName.length > 0 ? byName : places.flatMap(([, index]) => names[Number(index)] ?? [])
  const suspects = (named.length === 0 && isAboutSchema ? names : named).filter(isMcpName)
  return suspects.length > 0 ? new ToolRefusal(fault, [...new Set(suspects)], named.length > 0) : undefined
}
