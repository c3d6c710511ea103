import { type KeyboardEvent, type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react'

const ROW_HEIGHT = 30
/** More than the tallest dialog shows. */
const DRAWN_ROWS = 48
const ROWS_ABOVE = 10

const STEPS = new Map([
  ['ArrowDown', 1],
  ['ArrowUp', -1],
  ['PageDown', 15],
  ['PageUp', -15],
  ['End', Infinity],
  ['Home', -Infinity],
])

interface PathListProps<Item> {
  items: Item[]
  shown?: Item
  onShow(item: Item): void
  /** A row's controls. They take `tabIndex`, since the list is one stop for Tab and the arrows move in it. */
  children(item: Item, tabIndex: number): ReactNode
}

/** Draws only the rows in sight, so any number of paths stays quick. */
export function PathList<Item extends { path: string }>(props: PathListProps<Item>): ReactNode {
  const { items, shown, onShow, children } = props
  const viewport = useRef<HTMLDivElement>(null)
  const [topRow, setTopRow] = useState(0)
  /** Which of the row's controls takes the focus, once the arrows have moved. */
  const control = useRef<number | null>(null)
  const current = Math.max(0, shown ? items.indexOf(shown) : 0)
  const first = Math.max(0, Math.min(topRow - ROWS_ABOVE, items.length - DRAWN_ROWS))
  const inSight = Array.from({ length: DRAWN_ROWS }, (_, offset) => first + offset)
  // The current row stays when it is scrolled away, or the focus would go with it.
  const drawn = [...new Set([...inSight, current])].sort((a, b) => a - b)

  useEffect(() => {
    viewport.current?.querySelector('[data-current="true"]')?.scrollIntoView({ block: 'nearest' })
  }, [current])

  useLayoutEffect(() => {
    if (control.current === null) return
    const row = viewport.current?.querySelector('[data-current="true"]')
    const target = row?.children[control.current]
    if (target instanceof HTMLElement) target.focus()
    if (!row?.contains(document.activeElement)) row?.querySelector('button')?.focus()
    control.current = null
  }, [current])

  function move(event: KeyboardEvent<HTMLElement>, from: number): void {
    const step = STEPS.get(event.key)
    if (step === undefined) return
    event.preventDefault()
    const next = items[Math.max(0, Math.min(from + step, items.length - 1))]
    if (!next || next === items[current]) return
    control.current = [...event.currentTarget.children].findIndex((child) => child === event.target)
    onShow(next)
  }

  return (
    <div
      ref={viewport}
      className="path-list"
      onScroll={({ currentTarget }) => setTopRow(Math.floor(currentTarget.scrollTop / ROW_HEIGHT))}
    >
      <ul aria-label="Files" style={{ height: items.length * ROW_HEIGHT }}>
        {drawn.map((index) => {
          const item = items[index]
          return (
            item && (
              <li
                key={item.path}
                className="row"
                style={{ top: index * ROW_HEIGHT, height: ROW_HEIGHT }}
                aria-posinset={index + 1}
                aria-setsize={items.length}
                data-current={index === current}
                onKeyDown={(event) => move(event, index)}
              >
                {children(item, index === current ? 0 : -1)}
              </li>
            )
          )
        })}
      </ul>
      {items.length === 0 && <p className="placeholder hint">No path matches the filter.</p>}
    </div>
  )
}
