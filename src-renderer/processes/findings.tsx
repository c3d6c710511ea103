import type { Finding } from '@shared/processes'
import { CircleAlert, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { Revealed } from '../ui/revealed'

/** Errors come first. With `onPick`, each leads to its line. */
export function Findings({
  findings,
  onPick,
}: {
  findings: Finding[]
  onPick?: (line: number) => void
}): ReactNode {
  const Row = onPick ? 'button' : 'div'
  const sorted = findings.toSorted((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'))
  return (
    <ul className="findings" aria-label="Problems">
      {sorted.map(({ severity, line, key, message }, index) => (
        <li key={index}>
          <Row className="list-item" onClick={onPick && (() => onPick(line))}>
            {severity === 'error' ? (
              <CircleAlert className="bad" role="img" aria-label="Error" />
            ) : (
              <TriangleAlert className="warn" role="img" aria-label="Warning" />
            )}
            <span className="hint">Line {line}</span>
            <span className="grow verbatim">
              {key && (
                <code>
                  <Revealed text={`${key}: `} />
                </code>
              )}
              <Revealed text={message} />
            </span>
          </Row>
        </li>
      ))}
    </ul>
  )
}
