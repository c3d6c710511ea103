import type { ReactNode } from 'react'
import { openFile } from '../../files/store'
import type { Place } from '../call-place'

/** A line of a list that opens its file there. With no place, it is only text. */
export function PlaceRow({ place, children }: { place: Place | undefined; children: ReactNode }): ReactNode {
  return (
    <li className="mono">
      {place ? (
        <button className="place-row" title="Open it there" onClick={() => openFile(place.path, place.line)}>
          {children}
        </button>
      ) : (
        <div className="place-row">{children}</div>
      )}
    </li>
  )
}
