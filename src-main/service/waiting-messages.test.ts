import { expect, test, vi } from 'vitest'
import { gate } from '../../e2e/model-server/gate'
import { Driver, startLoom } from './testing/driver'
import type { FixtureOptions } from './testing/fixture'

/** A turn whose last reply is held back, so that messages wait. */
async function working(options?: FixtureOptions) {
  const started = await startLoom(options)
  const { loom, server, workspace } = started
  const reply = gate()
  server.script({ text: 'Done.', hold: reply.held }, { text: 'That too.' })
  await loom.send('Go')
  await loom.next('text')
  const session_id = loom.id
  return {
    ...started,
    async wait(text: string) {
      await loom.service.call('sessions.send', { session_id, text, mentions: true })
      return (await loom.view()).inbox.findLast(({ body }) => body.role === 'user')?.id ?? 0
    },
    edit: (id: number, text: string) => loom.service.call('inbox.edit', { session_id, id, text }),
    withdraw: (id: number) => loom.service.call('inbox.withdraw', { session_id, id }),
    async finish() {
      reply.open()
      expect(await loom.next('turn_ended')).toMatchObject({ status: 'completed' })
      return JSON.stringify(server.requests.at(-1)?.messages)
    },
    lessons: async () =>
      (await loom.service.call('lessons.list', { workspace })).items.map(({ text }) => text),
  }
}

test('the model hears and Loom learns only the final text, in its place and with its own files', async () => {
  const { wait, edit, finish, lessons } = await working({ files: { a: 'FIRST', b: 'SECOND' } })
  const id = await wait('Always use tabs. See @a')
  await wait('Then stop')
  await expect(edit(id, ' ')).rejects.toThrow('Withdraw it instead')
  await edit(id, 'Always use spaces. See @b')
  const sent = await finish()
  expect(sent).toMatch(/use spaces.*SECOND.*Then stop/)
  expect(sent).not.toMatch(/use tabs|FIRST/)
  await vi.waitFor(async () => expect(await lessons()).toEqual([expect.stringContaining('use spaces')]))
})

test('a withdrawn message takes its hook’s words along, and causes no step and no lesson', async () => {
  const user_message = [{ command: `grep -q forbidden && exit 2; echo noted` }]
  const { loom, server, wait, edit, withdraw, finish, lessons } = await working({ hooks: { user_message } })
  const id = await wait('Always use tabs')
  await expect(edit(id, 'Something forbidden')).rejects.toMatchObject({ code: 'blocked' })
  await edit(id, 'Always use spaces')
  expect((await loom.view()).inbox).toHaveLength(2)
  expect(await withdraw(id)).toMatchObject({ text: 'Always use spaces' })
  expect((await loom.view()).inbox).toEqual([])
  await finish()
  expect([server.requests.length, await lessons()]).toEqual([1, []])
})

test.each([0, 2, 8])('a withdrawal that races delivery says truly which won (%i)', async (delay) => {
  const { loom, server, wait, withdraw, finish } = await working()
  const id = await wait('Also this')
  const finished = finish()
  while (!loom.events.some((event) => event.type === 'message' && event.message.body.role === 'assistant'))
    await new Promise(setImmediate)
  for (let left = delay; left > 0; left--) await new Promise(setImmediate)
  const [outcome] = await Promise.allSettled([withdraw(id)])
  const isHeard = (await finished).includes('Also this')
  expect(outcome).toMatchObject(isHeard ? { reason: { code: 'not_found' } } : { status: 'fulfilled' })
  expect(server.requests).toHaveLength(isHeard ? 2 : 1)
})

test('a message cannot be changed from another Loom, nor once it is delivered', async () => {
  const { loom, fixture, wait, edit, finish } = await working()
  const id = await wait('Also this')
  const { service } = await Driver.open(fixture, { id: loom.id })
  await expect(service.call('inbox.withdraw', { session_id: loom.id, id })).rejects.toThrow('Another Loom')
  await finish()
  await expect(edit(id, 'Late')).rejects.toThrow('no longer waits')
})
