import type { Finding } from '@shared/processes'
import { CircleAlert, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'

/** With `onPick`, each leads to its line. */
export function Findings({
  findings,
  onPick,
}: {
  findings: Finding[]
  onPick?: (line: number) => void
}): ReactNode {
  const Row = onPick ? 'button' : 'div'
  return (
    <ul className="findings" aria-label="Problems">
      {findings.map(({ severity, line, key, message }, index) => (
        <li key={index}>
          <Row className="list-item" onClick={onPick && (() => onPick(line))}>
            {severity === 'error' ? (
              <CircleAlert className="bad" role="img" aria-label="Error" />
            ) : (
              <TriangleAlert className="warn" role="img" aria-label="Warning" />
            )}
            <span className="hint">Line {line}</span>
            <span className="grow verbatim">
              {key && <code>{key}: </code>}
              {message}
            </span>
          </Row>
        </li>
      ))}
    </ul>
  )
}
