import type { ReactNode } from 'react'
import { Revealed } from '../ui/revealed'

/** Warnings or notes, each apart from the next. They quote a package, so none of their text may hide. */
export function Lines({ lines }: { lines: readonly string[] }): ReactNode {
  return (
    <ul className="process-lines">
      {lines.map((line, index) => (
        <li key={index}>
          <Revealed text={line} />
        </li>
      ))}
    </ul>
  )
}
