import { type KeyboardEvent, type PointerEvent, type ReactNode, useRef } from 'react'
import { clamp, type Extent, type Sized } from '../layout/arrange'
import { resizePane } from '../layout/store'

const STEP = 16
const LONG_STEP = 64
const ARROWS = {
  vertical: { ArrowLeft: -1, ArrowRight: 1 } as Record<string, number>,
  horizontal: { ArrowUp: -1, ArrowDown: 1 } as Record<string, number>,
}

interface SplitterProps {
  pane: Sized
  label: string
  extent: Extent
}

/** The edge of a pane that faces the main one. */
export function Splitter({ pane, label, extent: { size, min, max } }: SplitterProps): ReactNode {
  const grip = useRef({ at: 0, size })
  const orientation = pane === 'terminal' ? 'horizontal' : 'vertical'
  const outwards = pane === 'sidebar' ? 1 : -1
  const resize = (to: number): void => resizePane(pane, clamp(to, min, max))
  const placeOf = (event: PointerEvent): number => (pane === 'terminal' ? event.clientY : event.clientX)

  function take(event: PointerEvent): void {
    if (event.button !== 0) return
    grip.current = { at: placeOf(event), size }
    event.currentTarget.setPointerCapture(event.pointerId)
  }

  function drag(event: PointerEvent): void {
    const moved = placeOf(event) - grip.current.at
    if (event.currentTarget.hasPointerCapture(event.pointerId)) resize(grip.current.size + moved * outwards)
  }

  function press(event: KeyboardEvent): void {
    const arrow = ARROWS[orientation][event.key]
    if (event.ctrlKey || event.metaKey || event.altKey) return
    if (arrow) resize(size + arrow * outwards * (event.shiftKey ? LONG_STEP : STEP))
    else if (event.key === 'Home') resize(min)
    else if (event.key === 'End') resize(max)
    else if (event.key === 'Enter') resizePane(pane, undefined)
    else return
    event.preventDefault()
  }

  return (
    <div
      className="splitter"
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-orientation={orientation}
      aria-valuenow={size}
      aria-valuemin={min}
      aria-valuemax={max}
      aria-valuetext={`${size} pixels`}
      // A drag must not select text, nor take the focus from where the user types.
      onMouseDown={(event) => event.preventDefault()}
      onPointerDown={take}
      onPointerMove={drag}
      onDoubleClick={() => resizePane(pane, undefined)}
      onKeyDown={press}
    />
  )
}
