import { ChevronRight, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { Revealed } from '../ui/revealed'

/** There the diff needs the room. */
const SHORT_WINDOW = matchMedia('(height < 600px)')

/** What an undo cannot take back. */
export function NotCovered({ lines, open }: { lines: string[]; open?: boolean }): ReactNode {
  if (lines.length === 0) return null
  return (
    <details className="not-covered hint" open={open && !SHORT_WINDOW.matches}>
      <summary className="row">
        <TriangleAlert className="warn" />
        Not covered{lines.length > 1 && ` (${lines.length})`}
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
