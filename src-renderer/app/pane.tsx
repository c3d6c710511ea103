import { type FocusEvent, type KeyboardEvent, type ReactNode, useLayoutEffect, useRef } from 'react'
import { ESCAPE, isInTerminal, isOverlayOpen } from '../ui/keys'
import type { Sized } from '../layout/arrange'
import { Contained } from './contained'
import { dismissFloating, useLayout, useShownPanes } from '../layout/store'
import { focusPane, notePaneFocus, tryFocus } from './pane-focus'
import { Splitter } from './splitter'

const PANES = {
  sidebar: { Tag: 'aside', label: 'Sidebar', noun: 'sidebar' },
  file: { Tag: 'section', label: 'File', noun: 'file' },
  terminal: { Tag: 'section', label: 'Terminal', noun: 'terminal' },
  panel: { Tag: 'aside', label: 'Side panel', noun: 'side panel' },
} as const

interface PaneProps {
  name: Sized
  /** What it shows. A failure to show one does not outlast it. */
  subject?: string
  children: ReactNode
}

/** One that has given up its room stays mounted, and comes back as it was. */
export function Pane({ name, subject, children }: PaneProps): ReactNode {
  const { Tag, label, noun } = PANES[name]
  const extent = useShownPanes((shown) => shown[name])
  const isShown = extent !== undefined
  const element = useRef<HTMLElement>(null)
  const cameFrom = useRef<HTMLElement>(null)

  useLayoutEffect(() => {
    const pane = element.current
    if (!isShown || !pane) return undefined
    return () => {
      // A close button goes with its pane, so the focus may be nowhere by now.
      if (pane.contains(document.activeElement) || document.activeElement === document.body)
        queueMicrotask(() => returnFocus(pane, cameFrom.current))
    }
  }, [isShown])

  function noteFocus({ currentTarget, target, relatedTarget }: FocusEvent<HTMLElement>): void {
    notePaneFocus(currentTarget, target)
    const isFromOutside = relatedTarget instanceof HTMLElement && !currentTarget.contains(relatedTarget)
    if (isFromOutside && relatedTarget.closest('[data-pane]')) cameFrom.current = relatedTarget
  }

  function leaveOnEscape({ nativeEvent: event }: KeyboardEvent): void {
    if (extent !== 'floating' || !ESCAPE.matches(event) || event.defaultPrevented || isInTerminal(event))
      return
    event.preventDefault()
    dismissFloating()
  }

  const dimension = name === 'terminal' ? 'height' : 'width'
  return (
    <Tag
      ref={element}
      className="pane"
      data-pane={name}
      data-floating={extent === 'floating' || undefined}
      aria-label={label}
      hidden={!isShown}
      tabIndex={-1}
      style={typeof extent === 'object' ? { [dimension]: extent.size } : undefined}
      onFocus={noteFocus}
      onKeyDown={leaveOnEscape}
    >
      <div className="pane-content">
        <Contained noun={noun} subject={subject}>
          {children}
        </Contained>
      </div>
      {typeof extent === 'object' && <Splitter pane={name} label={`Resize the ${noun}`} extent={extent} />}
    </Tag>
  )
}

function returnFocus(pane: HTMLElement, cameFrom: HTMLElement | null): void {
  const focused = document.activeElement
  if (isOverlayOpen() || (focused !== document.body && !pane.contains(focused))) return
  const isDisplacedByFile =
    pane.isConnected && useLayout.getState().opened[0] === 'file' && useShownPanes.getState().file
  if (isDisplacedByFile) focusPane('file')
  else if (!tryFocus(cameFrom)) focusPane('main')
}
