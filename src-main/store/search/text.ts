import type { MessageBody } from '@shared/messages'
import { flatten } from '../../workspace/lines'

/** Of a longer tool output, only so much of the start and of the end is searched. */
const OUTPUT_EDGE_CHARS = 10_000

/** So many words of a phrase rule out nearly all that lacks it. */
const ROUGH_WORDS = 8

const ACCENTS = /[\u0300-\u036f]/g
const NOT_ASCII = /[^\0-\x7f]/

/** What was said and done in a message, on one line. */
export function searchableText(body: MessageBody): string {
  return flatten(piecesOf(body).join(' '))
}

/**
 * Gives a test that is false only for a message without this folded word or phrase. The index knows no order, so it
 * names many messages for a phrase of common words, and this rules them out without flattening them.
 */
export function roughTestFor(word: string): (body: MessageBody) => boolean {
  if (!word.includes(' ')) return () => true
  const parts = word.split(/ +/, ROUGH_WORDS).map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
  const pattern = new RegExp(parts.join('[\\s\\p{Cc}\\p{Surrogate}]+'), 'u')
  return (body) => pattern.test(fold(piecesOf(body).join(' ')))
}

/** Such a text folds character by character. */
export function isAscii(text: string): boolean {
  return !NOT_ASCII.test(text)
}

/** Drops case, accents and width. A text folds to the same length whole as in pieces, which snippets rely on. */
export function fold(text: string): string {
  if (isAscii(text)) return text.toUpperCase()
  // Upper case comes last, since lower case has two sigmas.
  return text.normalize('NFKD').toLowerCase().toUpperCase().replace(ACCENTS, '')
}

function piecesOf(body: MessageBody): string[] {
  if (body.role === 'tool') return [body.summary, edgesOf(body.text)]
  if (body.role !== 'assistant') return [body.text]
  return body.parts.flatMap((part) => {
    if (part.type === 'tool_call') return [part.name, valuesOf(part.arguments)]
    return part.type === 'text' ? [part.text] : []
  })
}

function edgesOf(text: string): string {
  if (text.length <= 2 * OUTPUT_EDGE_CHARS) return text
  return `${text.slice(0, OUTPUT_EDGE_CHARS)} … ${text.slice(-OUTPUT_EDGE_CHARS)}`
}

/** Without names and escapes, so that a command is found as it was run. */
function valuesOf(json: string): string {
  const values: string[] = []
  try {
    JSON.parse(json, (_, value: unknown) => {
      if (typeof value === 'string') values.push(value)
    })
  } catch {
    // The model's arguments are broken, and are searched as it wrote them.
    return json
  }
  return values.join(' ')
}
