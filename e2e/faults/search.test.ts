import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { SearchHit } from '@shared/history'
import type { MessageBody } from '@shared/messages'
import { allPages } from '@shared/page'
import { openService } from '../../src-main/service/service'
import { openStore } from '../../src-main/store/store'
import { tempFolder } from '../../src-main/testing/temp'
import { inDatabase, pageOf } from './checks'
import { overwrite, overwritePageWith, PAGE } from './damage'
import { SmallDisks } from './mounts'
import { builtLoom } from './start-built'

/** Each session was cut off after a step, which still waits for the search index. */
async function homeWithSessions(...fruits: string[]) {
  const home = tempFolder()
  const store = await openStore(home)
  const ids: string[] = []
  while (ids.length < fruits.length) {
    const { id } = await store.sessions.create('/w', { model: 'm', permission_mode: 'ask' })
    await store.sessions.update(id, { title: 'Shopping' })
    await store.messages.append(id, { role: 'user', text: 'Count them', images: [] }, { opensTurn: true })
    ids.push(id)
  }
  for (const [at, id] of ids.entries()) {
    // So long that it has pages of its own.
    const text = `${fruits[at]} `.repeat(3000)
    const step: MessageBody = { role: 'tool', call_id: 'c', name: 'n', outcome: 'ok', summary: '', text }
    await store.messages.append(id, step)
  }
  await store.close()
  expect(inDatabase(home, (db) => db.prepare('SELECT * FROM unindexed').all())).toHaveLength(fruits.length)
  return { home, ids }
}

async function loomOn(home: string) {
  const service = await openService({ home, interactive: false })
  onTestFinished(() => service.close())
  return service
}

function said({ matches }: SearchHit): string {
  return matches.flatMap(({ snippet }) => snippet.map(({ text }) => text)).join('')
}

test('on a full disk, a search finds the steps that it cannot index', async () => {
  const { home, ids } = await homeWithSessions('apple', 'quince')
  const disks = await SmallDisks.mount([home], 12 * 1024 * 1024)
  onTestFinished(() => disks.close())
  const loom = await builtLoom(home, disks.enter).serve()
  disks.fill(home)
  expect((await loom.call('sessions.search', { text: 'count quince' })).items).toMatchObject([{ id: ids[1] }])
  await expect(loom.call('sessions.update', { session_id: ids[1]!, title: 'Fruit' })).rejects.toThrow(
    'the disk is full',
  )
})

test.each(['drafts', 'message_terms_data', 'unindexed'])(
  'with damage to the table %s, a session is found and exported',
  async (table) => {
    const { home, ids } = await homeWithSessions('apple', 'quince')
    overwrite(join(home, 'state.db'), pageOf(home, table), PAGE)
    const loom = await loomOn(home)
    const { items } = await loom.call('sessions.search', { text: 'count quince' })
    expect(items.map((hit) => [hit.id, said(hit)])).toEqual([[ids[1], expect.stringContaining('quince')]])
    const { text } = await loom.call('sessions.export', { session_id: ids[1]!, format: 'markdown' })
    expect(text).toContain('Count them')
  },
)

test('a session that is too damaged to search is listed as such, beside those that match', async () => {
  const { home, ids } = await homeWithSessions('apple', 'quince', 'medlar')
  overwritePageWith(join(home, 'state.db'), 'apple '.repeat(680))
  const loom = await loomOn(home)
  const { items } = await loom.call('sessions.search', { text: 'quince' })
  expect(Object.fromEntries(items.map((hit) => [hit.id, said(hit)]))).toEqual({
    [ids[0]!]: 'Not searched: this session is in a damaged part of the database.',
    [ids[1]!]: expect.stringContaining('quince'),
  })
  const pages = await allPages((query) => loom.call('sessions.search', { text: 'quince', ...query }), 1)
  expect(pages).toEqual(items.map((hit) => [hit]))
  // The window shows only the matches that have a place.
  expect(items.flatMap(({ matches }) => matches)).not.toContainEqual(expect.objectContaining({ seq: null }))
  expect(SearchHit.array().parse(items)).toEqual(items)
})
