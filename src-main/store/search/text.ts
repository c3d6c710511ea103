import type { MessageBody } from '@shared/messages'
import { flatten } from '../../workspace/lines'

/** Of a longer tool output, only so much of the start and of the end is searched. */
const OUTPUT_EDGE_CHARS = 10_000

const ACCENTS = /[\u0300-\u036f]/g

/** What was said and done in a message, on one line. */
export function searchableText(body: MessageBody): string {
  return flatten(piecesOf(body).join(' '))
}

/** Drops case, accents and width. A text folds to the same length whole as in pieces, which snippets rely on. */
export function fold(text: string): string {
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
