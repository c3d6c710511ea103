import type { Message } from '@shared/messages'
import type { Page } from '@shared/page'
import { use, useEffect, useRef } from 'react'
import { showError } from '../../ui/errors'
import { ShownFeed } from '../shown'

const MOST_MESSAGES = 600
const KEPT_MESSAGES = 300

interface Earlier {
  load(): void
  /** Asks for each page only once, so that a failure does not repeat with every scroll. */
  loadUnasked(): void
}

export function useEarlier(): Earlier {
  const feed = use(ShownFeed)
  const asked = useRef<string>(null)

  function load(): void {
    feed.loadEarlier().then(() => (asked.current = null), showError)
  }

  function loadUnasked(): void {
    const cursor = feed.store.getState().view?.messages.next_cursor
    if (!cursor || cursor === asked.current) return
    asked.current = cursor
    load()
  }

  return { load, loadUnasked }
}

/** Frees the oldest messages, while nobody needs them. */
export function useLettingGo({ items }: Page<Message>, isAllowed: boolean): void {
  const feed = use(ShownFeed)
  const isOverfull = isAllowed && items.length > MOST_MESSAGES
  useEffect(() => {
    let wanted = isOverfull
    if (wanted) feed.dropEarlier(KEPT_MESSAGES, () => wanted).catch(showError)
    return () => {
      wanted = false
    }
  }, [feed, isOverfull])
}
