import type { ReactNode } from 'react'
import { type Piece, reveal, revealPath } from './hidden-characters'
import './revealed.css'

/** Text that the user must be able to judge exactly, such as a command. */
export function Revealed({ text }: { text: string }): ReactNode {
  return draw(reveal(text))
}

/** A whole file, in which Windows line endings are no surprise. */
export function RevealedFile({ text }: { text: string }): ReactNode {
  return draw(reveal(text.replaceAll('\r\n', '\n')))
}

export function RevealedPath({ path }: { path: string }): ReactNode {
  return draw(revealPath(path))
}

function draw(pieces: Piece[]): ReactNode {
  return pieces.map((piece, index) =>
    piece.hidden ? (
      <mark key={index} className="hidden-character" title="A character that is normally invisible">
        {piece.text}
      </mark>
    ) : (
      piece.text
    ),
  )
}
