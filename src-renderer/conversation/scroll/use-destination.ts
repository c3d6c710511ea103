import type { Message } from '@shared/messages'
import type { Page } from '@shared/page'
import { useState } from 'react'
import { showNews } from '../../ui/news'
import { useFind } from '../find/store'
import { rowKeyOf } from '../rows'
import { useIsReadOnly, useShown } from '../shown'
import { dropSpotlight } from '../store'
import { placeOf, type ReadingPlace } from './reading-place'
import { useSeek } from './use-seek'

interface Destination {
  /** The row that the view is on its way to. */
  dueKey: string | undefined
  /** Messages are being loaded to get there. */
  isSeeking: boolean
  spotlitKey: string | undefined
  /** Where the session was left, until the view is back there. */
  place: ReadingPlace | undefined
  dropPlace(): void
}

/** A match, a search of the history, or a return to the session may each lead to a row that is not loaded. */
export function useDestination(messages: Page<Message>): Destination {
  const isReadOnly = useIsReadOnly()
  const sessionId = useShown((state) => state.sessionId)
  const spotlight = useShown((state) => state.spotlight)
  const matchKey = useFind(({ present, isDue }) => (isDue && !isReadOnly ? present?.key : undefined))
  const isSpotlightDue = spotlight?.shown === false
  const [place, setPlace] = useState(() =>
    isReadOnly || isSpotlightDue || sessionId === null ? undefined : placeOf(sessionId),
  )
  const dropPlace = (): void => setPlace(undefined)

  const isSeeking = useSeek(messages, isSpotlightDue ? spotlight.seq : place?.seq, (reason) => {
    dropPlace()
    if (!isSpotlightDue) return
    dropSpotlight()
    if (reason === 'gone') showNews('That message is now on another branch. Search again to get to it.')
  })

  const spotlit = spotlight && messages.items.find(({ seq }) => seq === spotlight.seq)
  const spotlitKey = spotlit ? rowKeyOf(spotlit, spotlight.words) : undefined
  const dueKey = matchKey ?? (isSpotlightDue ? spotlitKey : place?.key)
  return { dueKey, isSeeking, spotlitKey, place, dropPlace }
}
