import type { ReactNode } from 'react'
import { Link } from '../../ui/link'
import { Markdown } from '../../ui/markdown/markdown'
import { Revealed } from '../../ui/revealed'
import { Output } from '../output'
import type { Details } from './details'

/** The model's text starts with what the heading shows. */
const HEAD = /^(?:Title: .*\n)?URL: .*\n+/

/** Only a web page has a title. Anything else, such as source code, may not be Markdown. */
export function WebPage({ title, url, text }: Details<'page'> & { text: string }): ReactNode {
  const content = text.replace(HEAD, '')
  return (
    <>
      <div className="card-heading">
        <WebHeading title={title} url={url} />
      </div>
      {title === '' ? (
        <Output text={content} />
      ) : (
        <div className="card-scroll card-prose soft-prose" tabIndex={0}>
          <Markdown text={content} />
        </div>
      )}
    </>
  )
}

/** A page chooses its own title, so the address always stands with it. */
function WebHeading({ title, url }: { title: string; url: string }): ReactNode {
  return (
    <>
      <h4 className="truncate" dir="auto">
        <Link href={url}>{title.trim() || 'Untitled'}</Link>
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
