import type { Message } from '@shared/messages'
import type { Page } from '@shared/page'
import { useEffect, useEffectEvent } from 'react'
import { showError } from '../../ui/errors'
import { LONG_PAGE } from '../feed'
import { conversationFeed } from '../store'

/** Loads earlier pages until a message is there, and says whether it is still missing. */
export function useSeek(
  { items, next_cursor }: Page<Message>,
  sought: number | undefined,
  giveUp: (reason: 'gone' | 'failed') => void,
): boolean {
  const isMissing = sought !== undefined && !items.some(({ seq }) => seq === sought)
  const cursor = isMissing && sought < (items[0]?.seq ?? 0) ? next_cursor : null
  const onGiveUp = useEffectEvent(giveUp)
  useEffect(() => {
    if (cursor !== null) {
      conversationFeed.loadEarlier(LONG_PAGE).catch((error: unknown) => {
        onGiveUp('failed')
        showError(error)
      })
    } else if (isMissing) onGiveUp('gone')
  }, [isMissing, cursor])
  return isMissing
}
