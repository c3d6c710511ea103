import { codePoint } from '@shared/words'

/** Controls, bidi marks, zero-width characters and odd spaces. Tabs, line breaks and plain spaces are left. */
const HIDDEN = /((?![\t\n ])[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/u

export interface Piece {
  text: string
  hidden: boolean
}

export function hasHiddenCharacters(text: string): boolean {
  return HIDDEN.test(text)
}

/** Splits a text so that each character that cannot be seen stands alone, as its code point. */
export function reveal(text: string): Piece[] {
  return text
    .split(HIDDEN)
    .map((part, index) =>
      index % 2 ? { text: codePoint(part), hidden: true } : { text: part, hidden: false },
    )
    .filter((piece) => piece.text !== '')
}
