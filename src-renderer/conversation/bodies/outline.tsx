import type { ReactNode } from 'react'
import type { Details } from './details'
import { PlaceRow } from './place-row'

export function Outline({
  symbols,
  imports,
  exports,
  path,
}: Details<'outline'> & { path?: string }): ReactNode {
  return (
    <div className="card-scroll card-prose outline">
      {symbols.length === 0 && <p className="hint">Nothing is defined here.</p>}
      <ul aria-label="Outline">
        {symbols.map(({ kind, name, line, depth }, index) => (
          <PlaceRow key={index} place={path === undefined ? undefined : { path, line }}>
            <span className="hint">{line}</span>
            <span className="verbatim" style={{ paddingLeft: `${2 * depth}ch` }}>
              <span className="symbol-kind">{kind}</span> {name}
            </span>
          </PlaceRow>
        ))}
      </ul>
      <Names label="Imports" names={imports} />
      <Names label="Exports" names={exports} />
    </div>
  )
}

function Names({ label, names }: { label: string; names: string[] }): ReactNode {
  if (names.length === 0) return null
  return (
    <p className="hint">
      {label} <code>{names.join(', ')}</code>
    </p>
  )
}
