import type { ReactNode } from 'react'
import { RevealedFile } from '../../ui/revealed'

export function Section({
  title,
  hint,
  children,
}: {
  title: string
  hint?: string
  children: ReactNode
}): ReactNode {
  return (
    <section className="process-section stack" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {hint && <p className="hint">{hint}</p>}
      </header>
      {children}
    </section>
  )
}

/** A row of a `.facts` list, left out where there is nothing to say. The text is an author's, so none of it may hide. */
export function Fact({
  name,
  text,
  mono,
}: {
  name: string
  text: string | null | undefined
  mono?: boolean
}): ReactNode {
  if (!text?.trim()) return null
  return (
    <>
      <dt>{name}</dt>
      <dd className={mono ? 'mono' : undefined}>
        <RevealedFile text={text.trim()} />
      </dd>
    </>
  )
}
