import type { ReactNode } from 'react'
import { openFile } from '../../files/store'
import { RevealedPath } from '../../ui/revealed'
import type { Details } from './details'
import { PlaceRow } from './place-row'

export function Hits({ hits, more }: Details<'hits'>): ReactNode {
  const paths = [...new Set(hits.map(({ path }) => path))]
  return (
    <div className="card-scroll card-prose hits">
      {paths.map((path) => (
        <div key={path} role="group" aria-label={path}>
          <h4>
            <button className="hit-path verbatim" title="Open it" onClick={() => openFile(path)}>
              <RevealedPath path={path} />
            </button>
          </h4>
          <ul>
            {hits
              .filter((hit) => hit.path === path)
              .map(({ place, text }, index) => (
                <PlaceRow key={index} place={{ path, line: /^\d+$/.test(place) ? Number(place) : undefined }}>
                  <span className="hint">{place}</span>
                  <span className="verbatim">{text.trim()}</span>
                </PlaceRow>
              ))}
          </ul>
        </div>
      ))}
      {more && <p className="hint">There are more matches than these.</p>}
    </div>
  )
}
