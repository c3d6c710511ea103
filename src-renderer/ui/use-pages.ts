import { MAX_PAGE, type Page, type PageQuery } from '@shared/page'
import { useEffect, useEffectEvent } from 'react'
import { useRequest } from './use-request'

const PAGE_SIZE = 50

type Read<Item> = (query: PageQuery) => Promise<Page<Item>>

export interface Pages<Item> {
  /** They stay while the next ones load. */
  items: Item[] | undefined
  /** The items are still those of an earlier `read`. */
  outdated: boolean
  error: string | undefined
  reload(): void
  /** Null at the end of the list. */
  loadMore: (() => void) | null
}

/** A list that loads page by page. Another `read` starts it over, and another `revision` refreshes it. */
export function usePages<Item>(read: Read<Item>, revision: number): Pages<Item> {
  const { run, value, pending, error } = useRequest<Page<Item> & { read: Read<Item> }>()
  const current = value?.read === read ? value : undefined

  function reload(): void {
    const limit = Math.min(MAX_PAGE, Math.max(PAGE_SIZE, current?.items.length ?? 0))
    run(async () => ({ ...(await read({ limit })), read }))
  }

  function loadAfter(known: Item[], cursor: string): void {
    if (pending) return
    run(async () => {
      const { items, next_cursor } = await read({ limit: PAGE_SIZE, cursor })
      return { items: [...known, ...items], next_cursor, read }
    })
  }

  const onChange = useEffectEvent(reload)
  useEffect(() => onChange(), [read, revision])

  const cursor = current?.next_cursor
  const loadMore = current && cursor ? () => loadAfter(current.items, cursor) : null
  return { items: value?.items, outdated: !current, error, reload, loadMore }
}
