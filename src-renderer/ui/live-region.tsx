import type { ReactNode } from 'react'
import { useAnnouncements } from './announce'

/** A modal dialog hides the page from screen readers, all but the elements that have `aria-live`. */
export function LiveRegion(): ReactNode {
  const lines = useAnnouncements((state) => state.lines)
  return (
    <div className="offscreen" aria-live="polite" aria-relevant="additions" data-announcements>
      {lines.map(({ id, text }) => (
        <p key={id}>{text}</p>
      ))}
    </div>
  )
}
