import { expect, test } from 'vitest'
import { gate } from '../../e2e/model-server/gate'
import { type Driver, startLoom } from './testing/driver'
import { call } from './testing/fixture'

async function netsOf(loom: Driver, ...paths: string[]) {
  const all = await loom.changes()
  const changes = paths.map((path) => all.filter((change) => change.path === path).map(({ id }) => id))
  return (await loom.service.call('changes.net', { session_id: loom.id, changes })).items
}

test('the edits and commands of a path add up, and an undo does not change the sum', async () => {
  const { loom } = await startLoom({ mode: 'auto', files: { a: 'one\ntwo\nthree\n', back: 'same\n' } })
  await loom.turn([
    call.edit('a', 'two', '2'),
    call.edit('a', '2', 'zwei'),
    call.edit('back', 'same', 'other'),
    call.edit('back', 'other', 'same'),
    call.shell("echo four >> a; printf '\\0\\1' > binary"),
  ])
  const nets = await netsOf(loom, 'a', 'back', 'binary')
  expect(nets).toMatchObject([
    { lines: { added: 2, removed: 1 }, first_line: 2, unchanged: false, interleaved: false },
    { unchanged: true },
    { lines: null, unchanged: false },
  ])
  await loom.undo()
  expect(await netsOf(loom, 'a', 'back', 'binary')).toEqual(nets)

  const ids = (await loom.changes()).map(({ id }) => id)
  const ask = (changes: number[][]) => loom.service.call('changes.net', { session_id: loom.id, changes })
  await expect(ask([ids])).rejects.toMatchObject({ code: 'invalid_input' })
  await expect(ask([[999]])).rejects.toMatchObject({ code: 'not_found' })
})

test('what the user saves between two edits of a turn is not counted as the turn’s', async () => {
  const { loom, server, write } = await startLoom({ mode: 'auto', files: { a: 'one\ntwo\n' } })
  const saved = gate()
  const second = { ...call.edit('a', 'two', '2'), pause: { after: 'two', until: saved.held } }
  server.script({ calls: [call.edit('a', 'one', '1')] }, { calls: [second] }, { text: 'Done.' })
  await loom.send('Go')
  // A window that opens now sees the edit as far as it has come.
  await expect
    .poll(async () => (await loom.view()).live.draft)
    .toMatchObject([{ text: 'edit_file', preview: { path: 'a', texts: [{ tail: 'two' }] } }])
  write('a', '1\ntwo\nmine\nmine too\n')
  saved.open()
  await loom.next('turn_ended')
  expect(await netsOf(loom, 'a')).toMatchObject([{ lines: { added: 2, removed: 2 }, interleaved: true }])
})
