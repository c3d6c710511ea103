import type { ReactNode } from 'react'
import { reveal } from './hidden-characters'
import './revealed.css'

/** Text that the user must be able to judge exactly, such as a command or a path. */
export function Revealed({ text }: { text: string }): ReactNode {
  return reveal(text).map((piece, index) =>
    piece.hidden ? (
      <mark key={index} className="hidden-character" title="A character that is normally invisible">
        {piece.text}
      </mark>
    ) : (
      piece.text
    ),
  )
}
