import type { ReactNode } from 'react'
import { RevealedPath } from '../../ui/revealed'
import type { Details } from './details'

export function Hits({ hits, more }: Details<'hits'>): ReactNode {
  const paths = [...new Set(hits.map(({ path }) => path))]
  return (
    <div className="card-scroll card-prose hits">
      {paths.map((path) => (
        <section key={path} aria-label={path}>
          <h4 className="verbatim">
            <RevealedPath path={path} />
          </h4>
          <ul>
            {hits
              .filter((hit) => hit.path === path)
              .map(({ place, text }, index) => (
                <li key={index} className="mono">
                  <span className="hint">{place}</span>
                  <span className="verbatim">{text.trim()}</span>
                </li>
              ))}
          </ul>
        </section>
      ))}
      {more && <p className="hint">There are more matches than these.</p>}
    </div>
  )
}
