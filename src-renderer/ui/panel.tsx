import type { ReactNode } from 'react'
import './panel.css'

interface PanelProps {
  title: string
  count?: string
  footer?: ReactNode
  children: ReactNode
}

export function Panel({ title, count, footer, children }: PanelProps): ReactNode {
  return (
    <section className="panel" aria-label={title}>
      <header className="row">
        <h2>{title}</h2>
        {count && <span className="badge">{count}</span>}
      </header>
      <div className="panel-body">{children}</div>
      {footer && <footer className="stack">{footer}</footer>}
    </section>
  )
}
