import { z } from 'zod'
import type { Memory } from '@shared/tasks'
import { parseJson } from '../../parse-json'
import { cutLine, flatten, headOf } from '../../workspace/lines'

export const MAX_ENTRIES = 6
export const MAX_ENTRY_CHARS = 300
const MAX_REPLY_CHARS = 20_000
const MAX_DEPTH = 3

const TYPE = /^(decision|finding|error)s?$/i
const LINE = /^[\s\d.)*_•-]*(decision|finding|error)s?[*_ ]*[:：][*_ ]*(.+)$/gim
const FENCED = /```[a-z]*\s([^]*?)```/gi
/** An object with none inside it. The whole ones count where a list is cut off, or comes an object a line. */
const FLAT_OBJECT = /\{(?:[^{}"]|"(?:[^"\\]|\\.)*")*\}/g

const Fields = z.record(z.string(), z.unknown())
const Written = z.object({ type: z.string(), text: z.string() })

export type Entry = Pick<Memory, 'type' | 'text'>

export function entryOf(type: string, text: string): Entry {
  return { type, text: cutLine(flatten(text), MAX_ENTRY_CHARS) }
}

/** What an extractor's reply holds, as JSON of any likely shape or as lines such as "decision: …". */
export function entriesIn(whole: string): Entry[] {
  const reply = headOf(whole, MAX_REPLY_CHARS)
  const fenced = [...reply.matchAll(FENCED)].map(([, inside = '']) => inside)
  const readings = [[reply], fenced, reply.match(FLAT_OBJECT) ?? []].map((pieces) =>
    pieces.flatMap((piece) => inJson(parseJson(piece))),
  )
  const entries = readings.find((found) => found.length > 0) ?? inLines(reply)
  return [...new Map(entries.map((entry) => [entry.text, entry])).values()].slice(0, MAX_ENTRIES)
}

/** `key` is the field that holds the value, as in `{"findings": ["…"]}`. */
function inJson(value: unknown, key = '', depth = 0): Entry[] {
  if (typeof value === 'string') return TYPE.test(key) ? checked(key, value) : []
  if (depth > MAX_DEPTH) return []
  if (Array.isArray(value))
    return value.flatMap((item: unknown) =>
      typeof item === 'string' && !TYPE.test(key) ? inLines(item) : inJson(item, key, depth + 1),
    )
  const fields = Fields.safeParse(value).data ?? {}
  const { data } = Written.safeParse({
    type: fields.type ?? fields.kind ?? fields.category ?? key,
    text: fields.text ?? fields.content ?? fields.summary ?? fields.description,
  })
  if (data && TYPE.test(data.type.trim())) return checked(data.type, data.text)
  return Object.entries(fields).flatMap(([name, inner]) => inJson(inner, name, depth + 1))
}

function inLines(text: string): Entry[] {
  return text
    .split('\n')
    .flatMap((line) => [...line.matchAll(LINE)])
    .flatMap(([, type = '', words = '']) => checked(type, words))
}

/** Small models fill each heading, if only with "None" or the example's dots. */
function checked(type: string, text: string): Entry[] {
  const entry = entryOf(type.trim().toLowerCase().replace(/s$/, ''), text)
  return /\p{L}/u.test(entry.text) && !/^\P{L}*(none|nothing|n\/a|null)\P{L}*$/iu.test(entry.text)
    ? [entry]
    : []
}
