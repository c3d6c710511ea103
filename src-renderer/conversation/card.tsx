import { ChevronRight, type LucideIcon } from 'lucide-react'
import { createContext, type ReactNode, use, useId, useState } from 'react'
import './card.css'

/** The cards inside it unfold. */
export const UnfoldCards = createContext(false)

/** `unfolded` holds until the user chooses. A search that leads here unfolds it anew. */
export function useFold(unfolded: boolean, isSought: boolean): [isOpen: boolean, toggle: () => void] {
  const [choice, setChoice] = useState<boolean | null>(null)
  const [wasSought, setWasSought] = useState(isSought)
  if (isSought !== wasSought) {
    setWasSought(isSought)
    if (isSought && choice === false) setChoice(null)
  }
  const isOpen = choice ?? (isSought || unfolded)
  return [isOpen, () => setChoice(!isOpen)]
}

interface CardProps {
  icon: LucideIcon
  title: string
  /** Shown right after the title. */
  note?: ReactNode
  /** Buttons, which show while the card is unfolded or in use. */
  actions?: ReactNode
  state?: ReactNode
  /** Holds until the user folds or unfolds the card. */
  unfolded?: boolean
  /** With nothing to unfold, the card is only its line. */
  children?: ReactNode
}

export function Card({
  icon: Icon,
  title,
  note,
  actions,
  state,
  unfolded = false,
  children,
}: CardProps): ReactNode {
  const [isUnfolded, toggle] = useFold(unfolded, use(UnfoldCards))
  const stateId = useId()
  const folds = Boolean(children)
  const isOpen = folds && isUnfolded
  return (
    <div className="card" role="group" aria-label={title} data-open={isOpen}>
      {/* The whole line takes a click. The keyboard's comes from the title's button. */}
      <div className="list-item" data-folds={folds} onClick={folds ? toggle : undefined}>
        <Icon />
        {folds ? (
          <button
            className="card-toggle truncate"
            title={title}
            aria-expanded={isOpen}
            aria-describedby={stateId}
          >
            {title}
          </button>
        ) : (
          <span className="truncate" title={title}>
            {title}
          </span>
        )}
        {note}
        {folds && <ChevronRight className="card-chevron" />}
        {actions && (
          <span className="card-actions row" onClick={(event) => event.stopPropagation()}>
            {actions}
          </span>
        )}
        <span id={stateId} className="card-state row">
          {state}
        </span>
      </div>
      {isOpen && <div className="card-body">{children}</div>}
    </div>
  )
}
