import type { ReactNode } from 'react'

/** `tail` starts at the end and follows it, which is where a command says how it went. */
export function Output({ text, tail = false }: { text: string; tail?: boolean }): ReactNode {
  return (
    <div className="output" data-tail={tail}>
      <pre className="verbatim">{text.replace(/^\n+/, '').trimEnd()}</pre>
    </div>
  )
}
