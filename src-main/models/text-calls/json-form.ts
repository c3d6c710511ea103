import { parseJson } from '../../parse-json'
import { JsonObject } from '../json'
import { CLOSE, endsWithin, isCallable, skipSpace, TEXT } from './reading'
import type { Ending, Piece, Reading, Rules, WrittenCall } from './reading'

const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/gs
// A lone quote is one that nothing closes.
const TOKEN = new RegExp(`${STRING.source}|["{}[\\]]|</?tool_call>|<tool_response`, 'gs')
const NAME = /\bname["']?\s*:\s*["']?([\w.-]+)["',}\s]/g
const LEADING_NAME = /^(\[\s*)?\{\s*"name"\s*:\s*"([^"\\]*)"/

interface Extent {
  /** Where each outermost object or list ends. */
  ends: number[]
  /** The first tag that is not within a string. */
  tag?: RegExpExecArray
}

function measure(text: string): Extent {
  const ends: number[] = []
  let depth = 0
  for (const match of text.matchAll(TOKEN)) {
    const [token] = match
    if (token === '"') break
    if (token.startsWith('<')) return { ends, tag: match }
    if (token === '{' || token === '[') depth++
    if ((token === '}' || token === ']') && --depth === 0) ends.push(match.index + 1)
  }
  return { ends }
}

/** Small models write line breaks and tabs into strings as they are, which can mean only one thing. */
function parse(json: string): unknown {
  const escape = (char: string): string => JSON.stringify(char).slice(1, -1)
  return parseJson(json.replace(STRING, (string) => string.replace(/[\n\r\t]/g, escape)))
}

/** The items of all the values that follow one another here. Undefined if one is broken. */
function itemsOf(text: string, ends: number[]): unknown[] | undefined {
  const values = ends.map((end, index) => parse(text.slice(ends[index - 1] ?? 0, end).replace(/^\s*,/, '')))
  return values.length === 0 || values.includes(undefined) ? undefined : values.flat()
}

function toPiece(item: unknown, rules: Rules): Piece {
  const outer = JsonObject.safeParse(item).data ?? {}
  const { name, ...rest } = JsonObject.safeParse(outer.function).data ?? outer
  if (typeof name !== 'string' || !isCallable(name, rules)) return JSON.stringify(item)
  const key = ['arguments', 'parameters'].find((known) => known in rest)
  const given = key ? (rest[key] ?? {}) : rest
  return { name, arguments: (typeof given === 'string' ? given.trim() : JSON.stringify(given)) || '{}' }
}

/** The call keeps all that was written, which is not JSON, so the model gets the usual error. */
function failed(
  json: string,
  length: number,
  { offered }: Rules,
  more?: Pick<WrittenCall, 'cut_off'>,
): Reading {
  const name = [...json.matchAll(NAME)].map((match) => match[1] ?? '').find((each) => offered.has(each))
  return name ? { type: 'calls', pieces: [{ name, arguments: json.trim(), ...more }], length } : TEXT
}

/** Reads what follows `<tool_call>`, from its first `{` or `[`. */
export function readJsonForm(text: string, ending: Ending, rules: Rules): Reading {
  const [, list, leading] = LEADING_NAME.exec(text) ?? []
  if (leading !== undefined && !list && !isCallable(leading, rules)) return TEXT
  const { ends, tag } = measure(text)
  if (!tag && ending === 'open')
    return { type: 'undecided', name: leading && rules.offered.has(leading) ? leading : undefined }
  if (!tag && ending === 'cut') return failed(text, text.length, rules, { cut_off: true })

  // With an odd quote no tag is outside a string. What a broken call holds must not be read as further calls.
  const lastClose = tag ? -1 : text.lastIndexOf(CLOSE)
  const valuesEnd = ends.at(-1) ?? 0
  const stop = tag?.index ?? (lastClose >= valuesEnd ? lastClose : text.length)
  const isClosed = text.startsWith(CLOSE, stop)
  const end = isClosed ? stop + CLOSE.length : stop
  const rest = text.slice(valuesEnd, stop)
  const isClean = isClosed ? /^\s*(```\s*)?$/.test(rest) : !/^\s*[,"{}[\]]/.test(rest)
  const items = isClean ? itemsOf(text, ends) : undefined
  if (!items) return failed(text.slice(0, stop), end, rules)

  const pieces = items.map((item) => toPiece(item, rules))
  if (pieces.every((piece) => typeof piece === 'string')) return TEXT
  const endsInTag = endsWithin(text, skipSpace(text, valuesEnd), CLOSE)
  return { type: 'calls', pieces, length: isClosed || endsInTag ? end : valuesEnd }
}
