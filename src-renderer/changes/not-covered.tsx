import { ChevronRight, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { Revealed } from '../ui/revealed'

/** What an undo cannot take back. Folded, it is one line that starts with the first. */
export function NotCovered({ lines, open }: { lines: string[]; open?: boolean }): ReactNode {
  if (lines.length === 0) return null
  return (
    <details className="not-covered hint" open={open}>
      <summary className="row">
        <TriangleAlert className="warn" />
        <span className="truncate">
          Not covered{lines.length > 1 && ` (${lines.length})`}
          <span className="not-covered-start">: {lines[0]}</span>
        </span>
        <ChevronRight className="fold-chevron" />
      </summary>
      <ul>
        {lines.map((line) => (
          <li key={line}>
            <Revealed text={line} />
          </li>
        ))}
      </ul>
    </details>
  )
}
