import type { Snippet } from '@shared/history'
import { cutLine } from '../../workspace/lines'
import { fold, isAscii } from './text'

const LEAD_CHARS = 30
const SNIPPET_CHARS = 160

/** The text around the first of the folded words, all of which it holds, with each marked. */
export function snippetOf(text: string, words: readonly string[]): Snippet {
  const found = offsetIn(text, fold(text).indexOf(words[0] ?? ''))
  const lead = text.slice(Math.max(0, found - LEAD_CHARS), found)
  const start = found > LEAD_CHARS ? `…${lead.replace(/^\S* |^[\udc00-\udfff]/, '')}` : lead
  const rest = text.slice(found)
  const shown = start + cutLine(rest, SNIPPET_CHARS - start.length)
  // Folded beyond the cut, so that a word that is cut is still marked.
  return marked(shown, fold(start + rest.slice(0, SNIPPET_CHARS + (words[0]?.length ?? 0))), words)
}

/** Where a place in the folded text lies in the text itself: first in strides, then by character. */
function offsetIn(text: string, foldedOffset: number): number {
  if (isAscii(text.slice(0, foldedOffset + 1))) return foldedOffset
  let offset = 0
  let left = foldedOffset
  for (const stride of [/.{1,500}/gsu, /./gsu]) {
    for (const [piece] of text.slice(offset).matchAll(stride)) {
      const { length } = fold(piece)
      if (length > left) break
      left -= length
      offset += piece.length
    }
  }
  return offset
}

function marked(text: string, folded: string, words: readonly string[]): Snippet {
  const inWord = new Uint8Array(folded.length)
  for (const word of words) {
    for (let at = folded.indexOf(word); at >= 0; at = folded.indexOf(word, at + 1)) {
      inWord.fill(1, at, at + word.length)
    }
  }
  const pieces: Snippet = []
  let at = 0
  for (const character of text) {
    const last = pieces.at(-1)
    const { length } = fold(character)
    // An accent folds to nothing, and stays with its letter.
    const match = length === 0 ? last?.match === true : inWord.subarray(at, at + length).includes(1)
    if (last?.match === match) last.text += character
    else pieces.push({ text: character, match })
    at += length
  }
  return pieces
}
