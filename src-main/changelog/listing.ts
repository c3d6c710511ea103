import { callKey } from '@shared/change-origin'
import type { Change, ChangeView, WatchedCall } from '@shared/changes'
import { allItems, type Page, type PageQuery } from '@shared/page'
import type { StoredChange } from '../store/changes'
import type { Store } from '../store/store'
import { Contents } from './contents'
import { contentOf, modeChange, toChange } from './describe'
import { notCoveredBy } from './gaps'
import type { ReversalParts } from './reversals'
import { noSuchChange } from './select'
import { holds, type Share, shareOf } from './share'

export type ListQuery = PageQuery & { subtask?: string }

export async function listChanges(
  store: Store,
  sessionId: string,
  { subtask, ...query }: ListQuery,
): Promise<Page<Change>> {
  const share = await shareOf(store, sessionId, subtask)
  const page = await store.changes.list(share.top.id, query, share.prefix)
  return { ...page, items: page.items.map(await describer(store, share)) }
}

export async function listWatchedCalls(
  store: Store,
  sessionId: string,
  { subtask, ...query }: ListQuery,
): Promise<Page<WatchedCall>> {
  const share = await shareOf(store, sessionId, subtask)
  const page = await store.watches.list(share.top.id, query, share.prefix)
  const items = page.items.map((watch) => ({
    id: watch.id,
    ...share.originOf(watch),
    title: watch.title,
    not_covered: watch.gaps,
  }))
  return { ...page, items }
}

export async function viewChange(parts: ReversalParts, sessionId: string, id: number): Promise<ChangeView> {
  const share = await shareOf(parts.store, sessionId)
  const change = await changeIn(parts.store, share, id)
  const contents = new Contents(parts)
  return {
    change: (await describer(parts.store, share))(change),
    before: await contentOf(await contents.load(change.step.before)),
    after: await contentOf(await contents.load(change.step.after)),
    mode: modeChange(change.step),
  }
}

export async function changeIn(store: Store, share: Share, id: number): Promise<StoredChange> {
  const change = await store.changes.get(share.top.id, id)
  if (!change || !holds(share, change)) throw noSuchChange(id)
  return change
}

async function describer(store: Store, share: Share): Promise<(change: StoredChange) => Change> {
  const watches = await allItems((query) => store.watches.list(share.top.id, query, share.prefix))
  const notCovered = new Map(
    watches.map((watch) => [callKey(watch.turn, watch.call_id), notCoveredBy([watch])]),
  )
  return (change) => toChange(share, change, notCovered.get(callKey(change.turn, change.call_id)) ?? [])
}
