import { HIDDEN_CHARACTER } from '@shared/hidden-characters'
import { codePoint } from '@shared/words'

const HIDDEN = new RegExp(`(${HIDDEN_CHARACTER.source})`, 'u')

/** In a path, tabs and line breaks cannot be seen either, nor a space at an end of a name. */
const HIDDEN_IN_PATH = new RegExp(`(${HIDDEN_CHARACTER.source}|[\\t\\n]|(?<![^/]) | (?![^/]))`, 'u')

export interface Piece {
  text: string
  hidden: boolean
}

export function hasHiddenCharacters(text: string): boolean {
  return HIDDEN.test(text)
}

/** Splits a text so that each character that cannot be seen stands alone, as its code point. */
export function reveal(text: string): Piece[] {
  return split(text, HIDDEN)
}

export function revealPath(path: string): Piece[] {
  return split(path, HIDDEN_IN_PATH)
}

/** For a title or a sentence, where nothing can be marked. */
export function spellPath(path: string): string {
  return revealPath(path)
    .map(({ text, hidden }) => (hidden ? `[${text}]` : text))
    .join('')
}

function split(text: string, hidden: RegExp): Piece[] {
  return text
    .split(hidden)
    .map((part, index) =>
      index % 2 ? { text: codePoint(part), hidden: true } : { text: part, hidden: false },
    )
    .filter((piece) => piece.text !== '')
}
