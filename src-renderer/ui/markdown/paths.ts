import { parsePlace } from '@shared/file-place'

const LONGEST_PATH = 300

const EXTENSION = /\.\p{L}[\p{L}\p{N}_-]{0,15}$/u
const USUAL_NAME = /(?:^|[\\/])(?:[A-Z][a-z]+file|LICEN[CS]E|README|CHANGELOG)$/
/** A scheme, or a network share, which Windows would contact to look for the file. */
const ELSEWHERE = /^(?:[a-z][a-z\d+.-]+:|[\\/]{2})/i
const NEVER_IN_PATH = /[\n<>|*?"`=;{}]/
const ABBREVIATION = /^(?:e\.g|i\.e|[ap]\.m)$/i
const WORD = /[^\s()[\]{}<>"'`,;“”‘’«»—…，。、；：！？（）「」]+/g
const CLOSING_MARKS = '.:!?'

export interface TextPiece {
  text: string
  isPath: boolean
}

/** Whether a text may name a file, and is worth looking up. Words in a sentence need more to go by than code does. */
export function looksLikePath(text: string, { inProse = false } = {}): boolean {
  if (text.length > LONGEST_PATH || NEVER_IN_PATH.test(text)) return false
  const { path } = parsePlace(text)
  if (ELSEWHERE.test(path) || ABBREVIATION.test(path)) return false
  if (EXTENSION.test(path) || USUAL_NAME.test(path)) return true
  return /^\S*\p{L}\S*[\\/]\S+$/u.test(path) && (!inProse || path !== text)
}

/** The path that a link's address names, if it does. */
export function pathOfLink(href: string): string | undefined {
  // A heading in the file is no place that the viewer knows.
  const path = decoded(href).replace(/#(?!L\d).*$/, '')
  return looksLikePath(path) ? path : undefined
}

function decoded(href: string): string {
  try {
    return decodeURIComponent(href)
  } catch {
    // A stray percent sign is then part of the name.
    return href
  }
}

/** Cuts prose at the words that look like paths. The pieces add up to the text. */
export function splitAtPaths(text: string): TextPiece[] {
  const pieces: TextPiece[] = []
  let done = 0
  for (const { 0: word, index } of text.matchAll(WORD)) {
    let end = word.length
    while (end > 0 && CLOSING_MARKS.includes(word.charAt(end - 1))) end--
    const path = word.slice(0, end)
    if (!looksLikePath(path, { inProse: true })) continue
    pieces.push({ text: text.slice(done, index), isPath: false }, { text: path, isPath: true })
    done = index + end
  }
  return [...pieces, { text: text.slice(done), isPath: false }].filter((piece) => piece.text !== '')
}
