import { create } from 'zustand'
import { focusComposer } from '../../composer/focus'
import { type Hit, type Match, matchAt, ordinalOf } from './hits'

export const MAX_QUERY_CHARS = 1000
export const FIND_ID = 'find-in-conversation'

interface FindState {
  /** A conversation is on screen. */
  isOffered: boolean
  isOpen: boolean
  query: string
  hits: Hit[]
  /** The query that `hits` answer. */
  answered: string
  /** They cover the whole session. */
  isComplete: boolean
  present: Match | null
  /** The present match has yet to be scrolled to. */
  isDue: boolean
  /** Its row, which stays unfolded after the bar has closed. */
  unfoldedKey: string | undefined
}

const CLOSED = { isOpen: false, hits: [], answered: '', isComplete: false, present: null, isDue: false }

export const useFind = create<FindState>(() => ({
  ...CLOSED,
  isOffered: false,
  query: '',
  unfoldedKey: undefined,
}))

let focusedBefore: Element | null = null

/** Starts from the selected words, if there are any, and otherwise from the last query. */
export function openFind(): void {
  const { isOffered, query } = useFind.getState()
  if (!isOffered) return
  const field = document.getElementById(FIND_ID)
  const isInBar = field?.parentElement?.contains(document.activeElement) ?? false
  if (!isInBar) focusedBefore = document.activeElement
  const selected = isInBar ? '' : (getSelection()?.toString().trim() ?? '')
  const isUsable = selected !== '' && selected.length <= MAX_QUERY_CHARS && !selected.includes('\n')
  useFind.setState({ isOpen: true, query: isUsable ? selected : query })
  if (field instanceof HTMLInputElement) {
    field.focus()
    field.select()
  }
}

export function closeFind(): void {
  const hadFocus = document.getElementById(FIND_ID)?.parentElement?.contains(document.activeElement)
  useFind.setState(CLOSED)
  if (hadFocus && focusedBefore instanceof HTMLElement) focusedBefore.focus({ preventScroll: true })
  // What had the focus may be gone, such as a row far from the match.
  if (hadFocus && (document.activeElement !== focusedBefore || focusedBefore === document.body))
    focusComposer()
  focusedBefore = null
}

/** For as long as one session is on screen. Returns the way to withdraw it. */
export function offerFind(): () => void {
  useFind.setState({ isOffered: true })
  return () => useFind.setState({ ...CLOSED, isOffered: false, unfoldedKey: undefined })
}

export function goToMatch(match: Match | null): void {
  useFind.setState({ present: match, isDue: match !== null, ...(match && { unfoldedKey: match.key }) })
}

export function stepMatch(direction: -1 | 1): void {
  const { hits, present } = useFind.getState()
  if (present) goToMatch(matchAt(hits, ordinalOf(hits, present) + direction))
}
