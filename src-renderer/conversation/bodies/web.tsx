import type { ReactNode } from 'react'
import { Link } from '../../ui/link'
import { Revealed } from '../../ui/revealed'
import type { Details } from './details'

/** A page chooses its own title, so the address always stands with it. */
export function WebHeading({ title, url }: { title: string; url: string }): ReactNode {
  return (
    <>
      <h4 className="truncate" dir="auto">
        <Link href={url}>{title.trim() || 'Untitled page'}</Link>
      </h4>
      <p className="hint truncate" title={url}>
        <Revealed text={url} />
      </p>
    </>
  )
}

export function Links({ links }: Details<'links'>): ReactNode {
  return (
    <ol className="card-scroll card-prose links">
      {links.map((link, index) => (
        <li key={index}>
          <WebHeading {...link} />
          <p dir="auto">{link.snippet}</p>
        </li>
      ))}
    </ol>
  )
}
