import { Pacer } from '../../workspace/pacer'

/** A part of a text that has LF endings, like all texts here. */
export interface Span {
  start: number
  end: number
}

const WORD = /[\p{L}\p{N}_]/u
const BLANK = /[^\S\n]/

/** As much as is left to `indexOf`, which takes the product of both lengths where a text repeats itself. */
const LEAD_CHARS = 32

/** Overlapping matches are all found, as they make an edit ambiguous too. The search is Knuth, Morris and Pratt's. */
export async function exactMatches(text: string, wanted: string): Promise<Span[]> {
  const pacer = new Pacer()
  const spans: Span[] = []
  const lead = wanted.slice(0, LEAD_CHARS)
  // How much of a match of each length is also the start of another.
  const overlaps = new Uint32Array(wanted.length + 1)
  const extended = (matched: number, code: number): number => {
    while (matched > 0 && wanted.charCodeAt(matched) !== code) matched = overlaps[matched] ?? 0
    return wanted.charCodeAt(matched) === code ? matched + 1 : 0
  }
  for (let at = 1; at < wanted.length; at++)
    overlaps[at + 1] = extended(overlaps[at] ?? 0, wanted.charCodeAt(at))

  for (let at = 0, matched = 0, steps = 1; at < text.length; at++, steps++) {
    if (matched === 0) at = text.indexOf(lead, at)
    if (at === -1) break
    matched = extended(matched, text.charCodeAt(at))
    if (matched === wanted.length) spans.push({ start: at + 1 - matched, end: at + 1 })
    if (steps % 4096 === 0 && pacer.due) await pacer.rest()
  }
  return spans
}

/**
 * Matches that differ only in spaces and tabs. They have as many lines as what is wanted, never begin or end
 * within a word, and take in the indentation of their first line.
 */
export async function looseMatches(text: string, wanted: string): Promise<Span[]> {
  if (wanted.trim() === '') return []
  const { kept, origins } = await squeeze(text)
  const pacer = new Pacer()
  const spans: Span[] = []
  for (const match of await exactMatches(kept, (await squeeze(wanted)).kept)) {
    if (pacer.due) await pacer.rest()
    const start = origins[match.start] ?? 0
    const end = (origins[match.end - 1] ?? 0) + 1
    if (joinsWords(text, start - 1, start) || joinsWords(text, end - 1, end)) continue

    let before = start
    while (BLANK.test(text.charAt(before - 1))) before--
    let after = end
    while (BLANK.test(text.charAt(after))) after++
    const startsLine = before === 0 || text[before - 1] === '\n'
    const padded = BLANK.test(wanted.charAt(0))
    if (padded && !startsLine && before === start && text[start] !== '\n') continue
    spans.push({
      start: padded || (startsLine && text[start] !== '\n') ? before : start,
      end: BLANK.test(wanted.slice(-1)) ? after : end,
    })
  }
  return spans
}

export function lineNumberAt(text: string, index: number): number {
  let number = 1
  for (let at = text.indexOf('\n'); at !== -1 && at < index; at = text.indexOf('\n', at + 1)) number++
  return number
}

/** Drops spaces and tabs, but for one between two words, and notes where each character came from. */
async function squeeze(text: string): Promise<{ kept: string; origins: Uint32Array }> {
  const pacer = new Pacer()
  const origins = new Uint32Array(text.length)
  const units = Buffer.alloc(text.length * 2)
  let length = 0
  let last = -1
  for (let index = 0; index < text.length; index++) {
    if (index % 16_384 === 0 && pacer.due) await pacer.rest()
    const code = text.charCodeAt(index)
    if (code === 32 || ((code < 32 || code > 127) && BLANK.test(text.charAt(index)))) continue
    if (last < index - 1 && joinsWords(text, last, index)) units.writeUInt16LE(32, 2 * length++)
    origins[length] = last = index
    units.writeUInt16LE(code, 2 * length++)
  }
  return { kept: units.toString('utf16le', 0, length * 2), origins }
}

function joinsWords(text: string, left: number, right: number): boolean {
  return WORD.test(text.charAt(left)) && WORD.test(text.charAt(right))
}
