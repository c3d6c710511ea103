import { ChevronRight, type LucideIcon } from 'lucide-react'
import { createContext, type ReactNode, use, useState } from 'react'
import './card.css'

/** The cards inside it start unfolded. */
export const UnfoldCards = createContext(false)

interface CardProps {
  icon: LucideIcon
  title: string
  /** Shown right after the title. */
  note?: ReactNode
  state?: ReactNode
  /** Holds until the user folds or unfolds the card. */
  unfolded?: boolean
  /** With nothing to unfold, the card is only its line. */
  children?: ReactNode
}

export function Card({ icon: Icon, title, note, state, unfolded = false, children }: CardProps): ReactNode {
  const [choice, setChoice] = useState<boolean | null>(null)
  const startsOpen = use(UnfoldCards) || unfolded
  const isOpen = Boolean(children) && (choice ?? startsOpen)
  const line = (
    <>
      <Icon />
      <span className="truncate" title={title}>
        {title}
      </span>
      {note}
      {children && <ChevronRight className="card-chevron" />}
      <span className="card-state row">{state}</span>
    </>
  )
  return (
    <div className="card" role="group" aria-label={title} data-open={isOpen}>
      {children ? (
        <button className="list-item" aria-expanded={isOpen} onClick={() => setChoice(!isOpen)}>
          {line}
        </button>
      ) : (
        <div className="list-item">{line}</div>
      )}
      {isOpen && <div className="card-body">{children}</div>}
    </div>
  )
}
