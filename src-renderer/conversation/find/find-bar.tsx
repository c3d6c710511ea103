import { ChevronDown, ChevronUp, Search, X } from 'lucide-react'
import { type ReactNode, useEffect, useEffectEvent } from 'react'
import { announce } from '../../ui/announce'
import { IconButton } from '../../ui/button'
import { ESCAPE, isInTerminal, isOverlayOpen, isSubmitKey, shortcutOf } from '../../ui/keys'
import { useConversation } from '../store'
import { ordinalOf, totalOf } from './hits'
import { closeFind, FIND_ID, MAX_QUERY_CHARS, offerFind, stepMatch, useFind } from './store'
import './find.css'

const SHIFT_ENTER = shortcutOf({ key: 'Enter', shift: true })

export function Find(): ReactNode {
  useEffect(offerFind, [])
  return useFind(({ isOpen }) => isOpen) && <FindBar />
}

function FindBar(): ReactNode {
  const query = useFind((state) => state.query)
  const hasMatch = useFind(({ present }) => present !== null)

  // On the document, it comes after a widget's own Esc, and before the one that stops the turn.
  useEffect(() => {
    document.addEventListener('keydown', onKeyDown)
    return () => document.removeEventListener('keydown', onKeyDown)
  }, [])

  return (
    <div className="find-bar row" role="search" aria-label="Conversation text">
      <Search />
      <input
        ref={takeFocus}
        id={FIND_ID}
        className="grow"
        aria-label="Find in the conversation"
        placeholder="Find"
        dir="auto"
        autoComplete="off"
        spellCheck={false}
        maxLength={MAX_QUERY_CHARS}
        value={query}
        onChange={(event) => useFind.setState({ query: event.target.value })}
      />
      <Count />
      <IconButton
        icon={ChevronUp}
        label="Previous match"
        aria-keyshortcuts="Shift+F3"
        aria-disabled={!hasMatch}
        onClick={() => stepMatch(-1)}
      />
      <IconButton
        icon={ChevronDown}
        label="Next match"
        aria-keyshortcuts="F3"
        aria-disabled={!hasMatch}
        onClick={() => stepMatch(1)}
      />
      <IconButton icon={X} label="Close find" aria-keyshortcuts={ESCAPE.aria} onClick={closeFind} />
    </div>
  )
}

function Count(): ReactNode {
  const { query, answered, hits, present, isComplete } = useFind()
  const isEmpty = useConversation(({ view }) => !view?.messages.items.length)
  const isBlank = query.trim() === ''
  const isSettled = isEmpty || (isComplete && answered === query)
  const figures =
    present && [ordinalOf(hits, present) + 1, totalOf(hits)].map((n) => n.toLocaleString('en-US'))
  const isSure = isEmpty || (isComplete && answered.trim() !== '')
  const text = figures
    ? `${figures.join(' of ')}${isComplete ? '' : '+'}`
    : isSure
      ? 'No matches'
      : 'Searching…'

  // A count that grows with a stream is not said again.
  const news = isSettled && !isBlank ? `${query}\n${figures?.[0]}` : null
  const say = useEffectEvent(() => announce(figures ? `Match ${text}` : text))
  useEffect(() => {
    if (news !== null) say()
  }, [news])

  return <span className="find-count hint">{!isBlank && text}</span>
}

function takeFocus(field: HTMLInputElement | null): void {
  field?.focus()
  field?.select()
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.defaultPrevented || isOverlayOpen() || isInTerminal(event)) return
  const isInField = event.target instanceof Element && event.target.id === FIND_ID
  if (ESCAPE.matches(event)) closeFind()
  else if (event.key === 'F3') stepMatch(event.shiftKey ? -1 : 1)
  else if (isInField && isSubmitKey(event)) stepMatch(1)
  else if (isInField && SHIFT_ENTER.matches(event)) stepMatch(-1)
  else return
  event.preventDefault()
}
