import { ChevronDown, ChevronRight } from 'lucide-react'
import { type FocusEvent, type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react'
import { create } from 'zustand'
import { NEEDS_YOU } from '../tasks/looks'
import { type Look, LookIcon } from '../ui/look'
import { inSteadyOrder } from './steady-order'

const ROW = '[data-row]'

/** When the pointer came onto the main list. Null while it is elsewhere. */
export const usePointing = create<{ since: number | null }>(() => ({ since: null }))

interface RowListProps<Item> {
  label: string
  items: Item[]
  openId: string | null
  /** It takes the room that the other lists leave. Those can be folded. */
  fills?: boolean
  /** Beside the heading, and below the rows. */
  aside?: ReactNode
  footer?: ReactNode
  children(item: Item, isTabStop: boolean): ReactNode
}

/** A list in the sidebar. It is one stop for Tab, and its rows keep their order while the pointer is on them. */
export function RowList<Item extends { id: string }>(props: RowListProps<Item>): ReactNode {
  const { label, openId } = props
  const [held, setHeld] = useState<string[] | null>(null)
  const [focusedId, setFocusedId] = useState<string>()
  const [isFolded, setFolded] = useState(false)
  const items = held ? inSteadyOrder(props.items, held) : props.items
  const stop = [focusedId, openId].find((id) => items.some((item) => item.id === id)) ?? items[0]?.id

  function point(isInside: boolean): void {
    setHeld(isInside ? items.map(({ id }) => id) : null)
    usePointing.setState({ since: isInside && props.fills ? Date.now() : null })
  }

  // A sidebar that is hidden by a key gets no event for the pointer's leaving.
  useEffect(() => () => usePointing.setState({ since: null }), [])

  function noteFocus({ target }: FocusEvent<HTMLElement>): void {
    const id = target.closest('li')?.querySelector<HTMLElement>(ROW)?.dataset.row
    if (id !== undefined) setFocusedId(id)
  }

  return (
    <div className="row-list" data-fills={props.fills}>
      <div className="row">
        <h2 className="section-label grow truncate">
          {props.fills ? (
            label
          ) : (
            <button className="row" aria-expanded={!isFolded} onClick={() => setFolded(!isFolded)}>
              <span className="truncate">{label}</span>
              {isFolded && <span>{items.length}</span>}
              {isFolded ? <ChevronRight /> : <ChevronDown />}
            </button>
          )}
        </h2>
        {props.aside}
      </div>
      <div
        className="rows"
        hidden={isFolded}
        onPointerEnter={() => point(true)}
        onPointerLeave={() => point(false)}
      >
        <ul aria-label={label} onFocus={noteFocus} onKeyDown={moveFocus}>
          {items.map((item) => props.children(item, item.id === stop))}
        </ul>
        {props.footer}
      </div>
    </div>
  )
}

/** The arrows go on into the sidebar's other lists. */
function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const rows = [
    ...(event.currentTarget.closest('nav')?.querySelectorAll<HTMLElement>(`.rows:not([hidden]) ${ROW}`) ??
      []),
  ]
  const at = rows.findIndex((row) => row === event.target)
  const places: Record<string, number> = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: rows.length - 1 }
  const to = places[event.key]
  if (at < 0 || to === undefined || event.altKey || event.ctrlKey || event.metaKey) return
  event.preventDefault()
  rows[to]?.focus()
}

interface RowProps {
  id: string
  title: string
  look?: Look
  /** A second line, after the look's icon. Without it the look stands beside the title, or else `time` does. */
  detail?: string
  time?: string
  /** For the tooltip, below the title. */
  hint?: string | null
  isOpen?: boolean
  isUnread: boolean
  isTabStop: boolean
  onOpen(): void
  onKeyDown?(event: KeyboardEvent): void
  /** One button, which shows while the pointer or the focus is on the row. */
  children: ReactNode
}

export function Row({ id, title, look, detail, isOpen = false, ...props }: RowProps): ReactNode {
  const button = useRef<HTMLButtonElement>(null)
  useEffect(() => {
    if (isOpen) button.current?.scrollIntoView({ block: 'nearest' })
  }, [isOpen])
  return (
    <li
      className="session"
      data-lines={detail === undefined ? 1 : 2}
      data-waits={look === NEEDS_YOU || undefined}
      data-unread={props.isUnread || undefined}
    >
      <button
        ref={button}
        className="list-item"
        data-row={id}
        aria-current={isOpen}
        tabIndex={props.isTabStop ? 0 : -1}
        title={[title, props.hint].filter(Boolean).join('\n')}
        onClick={props.onOpen}
        onKeyDown={props.onKeyDown}
      >
        <span className="session-title truncate" dir="auto">
          {title}
        </span>{' '}
        {look ? (
          <span className="session-status row">
            <LookIcon look={look} />
            <span className="truncate">{detail ?? look.label}</span>
          </span>
        ) : (
          <span className="session-time">{props.time}</span>
        )}
      </button>
      {props.children}
    </li>
  )
}
