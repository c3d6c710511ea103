import { counted } from '@shared/words'
import { cutLine, toLf, withEnding } from '../../workspace/lines'
import { Pacer } from '../../workspace/pacer'
import { endingsIn, joinLines, withEndingsOf } from '../../workspace/endings'
import { exactMatches, lineNumberAt, looseMatches, type Span } from './matching'
import { nearestText } from './nearest'
import { inStyleOf } from './reindent'
import { requireEditableSize } from './text-file'
import { numbered } from './words'

const MAX_LISTED_MATCHES = 20
/** No script has so many on one letter, and `normalize` sorts them in quadratic time. */
const ENDLESS_ACCENTS = /\p{M}{32}/u

export interface Edit {
  old_string: string
  new_string: string
  replace_all?: boolean
}

export type Replacement = { text: string; note?: string } | { problem: string }

/** Matching ignores the kind of line ending. All that lies outside the matches is copied as it is. */
export async function replaceIn(original: string, edit: Edit): Promise<Replacement> {
  const text = await withEnding(original, '\n')
  const [oldText, newText] = [toLf(edit.old_string), toLf(edit.new_string)]
  if (oldText === '') {
    return text === ''
      ? { text: edit.new_string }
      : { problem: 'old_string is empty. Give the text to replace, or use write_file for the whole file.' }
  }

  const exact = await matchesInAnySpelling(text, oldText)
  if (exact.length > 1 && !edit.replace_all) {
    const advice = 'Add lines around it to pick one, or set replace_all.'
    return { problem: `old_string has ${exact.length} matches. ${advice}\n${listMatches(text, exact)}` }
  }
  const [first] = exact
  if (first) {
    const spans = withoutOverlaps(exact)
    requireEditableSize(
      text.length + spans.length * (newText.length - (first.end - first.start)),
      'The edited text',
    )
    const note = edit.replace_all ? `Replaced ${counted(spans.length, 'match', 'matches')}.` : undefined
    return { text: await splice(original, spans, newText), note }
  }

  const loose = await looseMatches(text, oldText)
  const [span] = loose
  if (!span) return { problem: await describeMiss(text, oldText) }
  if (loose.length > 1) {
    const problem = `old_string has no exact match, and ${loose.length} matches that differ in white space.`
    return { problem: `${problem} Copy one exactly, with lines around it.\n${listMatches(text, loose)}` }
  }
  const found = text.slice(span.start, span.end)
  const startsLine = span.start === 0 || text[span.start - 1] === '\n'
  return {
    text: await splice(original, loose, await inStyleOf(text, { found, oldText, newText, startsLine })),
    note:
      `old_string matched at line ${lineNumberAt(text, span.start)} only with different white space. ` +
      "The edit follows the file's own indentation.",
  }
}

/** An accent may be part of its letter or follow it. The two look the same, so a model cannot tell. */
async function matchesInAnySpelling(text: string, wanted: string): Promise<Span[]> {
  const others = ENDLESS_ACCENTS.test(wanted) ? [] : [wanted.normalize('NFC'), wanted.normalize('NFD')]
  for (const spelling of new Set([wanted, ...others])) {
    const spans = await exactMatches(text, spelling)
    if (spans.length > 0) return spans
  }
  return []
}

/** The spans count each line ending as one character, and the original may have two. */
async function splice(original: string, spans: Span[], newText: string): Promise<string> {
  const pacer = new Pacer()
  let passed = 0
  let nextCrlf = original.indexOf('\r\n')
  const inOriginal = (index: number): number => {
    while (nextCrlf !== -1 && nextCrlf < index + passed) {
      passed++
      nextCrlf = original.indexOf('\r\n', nextCrlf + 2)
    }
    return index + passed
  }

  const [usual = '\n', ...others] = endingsIn(original)
  const pieces: string[] = []
  let position = 0
  let lineEnd = -1
  const lastLineEnd = original.lastIndexOf('\n')
  for (const span of spans) {
    const [start, end] = [inOriginal(span.start), inOriginal(span.end)]
    if (lineEnd < end) lineEnd = end > lastLineEnd ? lastLineEnd : original.indexOf('\n', end)
    const near = original[lineEnd - 1] === '\r' ? '\r\n' : '\n'
    const ending = others.length > 0 ? near : usual
    const restyled = await withEndingsOf(original.slice(start, end), await withEnding(newText, ending))
    pieces.push(original.slice(position, start), restyled)
    position = end
    if (pacer.due) await pacer.rest()
  }
  pieces.push(original.slice(position))
  return others.length > 0 ? joinLines(pieces) : pieces.join('')
}

function withoutOverlaps(spans: Span[]): Span[] {
  const kept: Span[] = []
  for (const span of spans) if (span.start >= (kept.at(-1)?.end ?? 0)) kept.push(span)
  return kept
}

function listMatches(text: string, spans: Span[]): string {
  const listed = spans.slice(0, MAX_LISTED_MATCHES).flatMap(({ start }) => {
    const lineStart = text.slice(0, start).lastIndexOf('\n') + 1
    const [line = ''] = text.slice(lineStart, lineStart + 300).split('\n')
    return numbered([cutLine(line, 200)], lineNumberAt(text, start))
  })
  const rest = spans.length - listed.length
  return [...listed, ...(rest > 0 ? [`… and ${rest} more`] : [])].join('\n')
}

async function describeMiss(text: string, oldText: string): Promise<string> {
  const numbers = /^ *\d+\t/.test(oldText) ? ' Leave out the line numbers that read_file adds.' : ''
  const nearest = await nearestText(text, oldText)
  const help = nearest ? `The nearest text is:\n${nearest}` : 'Nothing is like it. Read the file again.'
  return `old_string was not found.${numbers} ${help}`
}
