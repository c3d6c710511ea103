import type { ReactNode } from 'react'
import { Revealed } from '../ui/revealed'
import './files.css'

/** A path, with the letters at `indexes` stressed. */
export function Matched({ text, indexes }: { text: string; indexes: readonly number[] }): ReactNode {
  const runs: { text: string; isMatch: boolean }[] = []
  let at = 0
  for (const letter of text) {
    const last = runs.at(-1)
    const isMatch = /\p{M}/u.test(letter) ? (last?.isMatch ?? false) : indexes.includes(at)
    if (last?.isMatch === isMatch) last.text += letter
    else runs.push({ text: letter, isMatch })
    at += letter.length
  }
  return runs.map((run, index) => (
    <span key={index} className={run.isMatch ? 'matched' : undefined}>
      <Revealed text={run.text} />
    </span>
  ))
}
