import { z } from 'zod'
import type { Memory } from '@shared/tasks'
import { parseJson } from '../../parse-json'
import { cutLine, flatten, headOf } from '../../workspace/lines'

export const MAX_ENTRIES = 6
export const MAX_ENTRY_CHARS = 300
const MAX_REPLY_CHARS = 20_000
const MAX_DEPTH = 3

export const USUAL_TYPES = ['decision', 'finding', 'error']

const LINE = /^[\s\d.)*_•-]*([^:：]{1,100})[:：][*_ ]*(.+)$/g
const FENCED = /```[a-z]*\s([^]*?)```/gi
/** An object with none inside it. The whole ones count where a list is cut off, or comes an object a line. */
const FLAT_OBJECT = /\{(?:[^{}"]|"(?:[^"\\]|\\.)*")*\}/g

const Fields = z.record(z.string(), z.unknown())
const Written = z.object({ type: z.string(), text: z.string() })

export type Entry = Pick<Memory, 'type' | 'text'>

export function entryOf(type: string, text: string): Entry {
  return { type, text: cutLine(flatten(text), MAX_ENTRY_CHARS) }
}

/** What an extractor's reply holds, as JSON of any likely shape or as lines such as "decision: …". `more` are further types. */
export function entriesIn(whole: string, more: readonly string[] = []): Entry[] {
  const types = [...USUAL_TYPES, ...more]
  const reply = headOf(whole, MAX_REPLY_CHARS)
  const fenced = [...reply.matchAll(FENCED)].map(([, inside = '']) => inside)
  const readings = [[reply], fenced, reply.match(FLAT_OBJECT) ?? []].map((pieces) =>
    pieces.flatMap((piece) => inJson(types, parseJson(piece))),
  )
  const entries = readings.find((found) => found.length > 0) ?? inLines(types, reply)
  return [...new Map(entries.map((entry) => [entry.text, entry])).values()].slice(0, MAX_ENTRIES)
}

/** `key` is the field that holds the value, as in `{"findings": ["…"]}`. */
function inJson(types: string[], value: unknown, key = '', depth = 0): Entry[] {
  if (typeof value === 'string') return checked(typeOf(types, key), value)
  if (depth > MAX_DEPTH) return []
  if (Array.isArray(value))
    return value.flatMap((item: unknown) =>
      typeof item === 'string' && !typeOf(types, key)
        ? inLines(types, item)
        : inJson(types, item, key, depth + 1),
    )
  const fields = Fields.safeParse(value).data ?? {}
  const { data } = Written.safeParse({
    type: fields.type ?? fields.kind ?? fields.category ?? key,
    text: fields.text ?? fields.content ?? fields.summary ?? fields.description,
  })
  const type = data && typeOf(types, data.type)
  if (type) return checked(type, data.text)
  return Object.entries(fields).flatMap(([name, inner]) => inJson(types, inner, name, depth + 1))
}

function inLines(types: string[], text: string): Entry[] {
  return text
    .split(/[\n\r\u2028\u2029]/)
    .flatMap((line) => [...line.matchAll(LINE)])
    .flatMap(([, type = '', words = '']) => checked(typeOf(types, type), words))
}

/** The known type that a model means, whatever its case, plural, emphasis or separators. */
function typeOf(types: string[], written: string): string | undefined {
  const plain = (name: string): string => name.toLowerCase().replace(/[\s*_-]+/g, '')
  const word = plain(written)
  if (word === '') return undefined
  return types.find((type) => plain(type) === word) ?? types.find((type) => `${plain(type)}s` === word)
}

/** Small models fill each heading, if only with "None" or the example's dots. */
function checked(type: string | undefined, text: string): Entry[] {
  if (type === undefined) return []
  const entry = entryOf(type, text)
  // A price or a date may be all figures.
  const content = USUAL_TYPES.includes(type) ? /\p{L}/u : /[\p{L}\p{N}]/u
  return content.test(entry.text) && !/^\P{L}*(none|nothing|n\/a|null)\P{L}*$/iu.test(entry.text)
    ? [entry]
    : []
}
