import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { contract } from '@shared/contract'
import { createFixture } from '../../src-main/service/testing/fixture'
import { scriptTask } from '../../src-main/service/testing/task-script'
import { MIGRATIONS } from '../../src-main/store/migrations'
import { tempFolder } from '../../src-main/testing/temp'
import { calling, CART, FIXED_CART, run } from '../support/sample'
import { expectSoundHome } from './checks'
import { withFolderAt } from './mounts'
import { builtLoom } from './start-built'
import { archiveOf, HOME, STORED_HOMES, USER, WORKSPACE } from './stored-homes'

const workspace = WORKSPACE

test('the current format has a stored home, which e2e/faults/store-home.ts makes', () => {
  expect(existsSync(archiveOf(MIGRATIONS.length))).toBe(true)
})

test.each(readdirSync(STORED_HOMES))('the home in %s opens, and all in it can be used', async (archive) => {
  const user = tempFolder()
  execFileSync('tar', ['--no-same-owner', '-xzf', join(STORED_HOMES, archive), '-C', user])
  const read = (path: string) =>
    existsSync(join(user, path)) ? readFileSync(join(user, path), 'utf8') : null
  const { server } = await createFixture()
  const loom = await builtLoom(HOME, withFolderAt(user, USER)).serve()
  const get: typeof loom.call = async (name, input) =>
    contract[name].output.parse(await loom.call(name, input)) as never

  expect(await get('settings.get', {})).toMatchObject({
    problem: null,
    warnings: [],
    permission_mode: 'auto-edit',
  })
  await loom.call('models.save', { name: 'local', settings: server.config('chat') })
  expect(read('.loom/config.yaml')).toContain('# My own comment.')
  expect((await get('workspaces.list', {})).items).toMatchObject([{ path: workspace, exists: true }])
  expect((await get('rules.list', { workspace })).items).toMatchObject([
    { level: 'workspace', rule: expect.stringContaining('rm notes.txt') },
    { level: 'user', verdict: 'deny' },
    { level: 'user', verdict: 'allow' },
  ])
  expect((await get('lessons.list', {})).items).toMatchObject([{ text: 'Always use tabs.' }])
  expect(JSON.stringify(await get('drafts.list', {}))).toMatch(/A thought for tomorrow.*sketch\.txt/)

  const [hit] = (await get('sessions.search', { text: 'discount is fixed' })).items
  const session_id = hit?.id ?? ''
  const { messages, todos } = await get('sessions.get', { session_id })
  expect(todos).toMatchObject([{ text: 'Fix the cart' }])
  expect(messages.items.find(({ body }) => body.role === 'user')?.body).toMatchObject({
    text: 'Fix the discount',
    images: [{ media_type: 'image/png' }],
  })
  const [, output = ''] = /\/srv\/user\/(\.loom\/outputs\/[\w./-]+\w)/.exec(JSON.stringify(messages)) ?? []
  expect(read(output)).toContain('line\n'.repeat(30_000))
  expect(JSON.stringify(await get('sessions.export', { session_id }))).toContain('The words of receipt')
  expect(JSON.stringify(await get('audit.list', { session_id }))).toContain('rm notes.txt')

  expect((await get('changes.list', { session_id })).items).toMatchObject([
    { path: 'src/cart.js', undone: false },
    { path: 'scratch.txt', undone: true },
    { path: 'notes.txt', kind: 'delete', tool: 'shell_execute' },
  ])
  expect(read('shop/src/cart.js')).toBe(FIXED_CART)
  await get('changes.redo', { session_id })
  expect(read('shop/scratch.txt')).toBe('scratch\n')
  await get('changes.undo', { session_id })
  const files = ['src/cart.js', 'scratch.txt', 'notes.txt'].map((path) => read(`shop/${path}`))
  expect(files).toEqual([CART, null, 'one\ntwo\nthree\n'])

  // No approval is answered here, so the stored rule must allow the command.
  const sent = scriptTask(server, {
    conversation: [run('rm notes.txt'), calling('unit_price', { total: 90, units: 12 })],
  })
  await loom.call('processes.use', { workspace, process: 'unit-prices' })
  expect(await loom.turn(session_id, 'Go on', () => false)).toMatchObject({ status: 'completed' })
  const heard = JSON.stringify(sent.of('conversation').at(-1)?.messages)
  expect(heard).toMatch(/They mended the discount.*Always use tabs.*Go on.*7\.5 each/)
  expect(heard).not.toContain('Edited src/cart.js (+2')
  expect(read('shop/notes.txt')).toBeNull()

  const [task] = (await get('tasks.list', {})).items
  const task_id = task?.id ?? ''
  expect(task).toMatchObject({ goal: 'List the prices', status: 'interrupted' })
  await loom.call('tasks.resume', { task_id })
  await expect.poll(async () => (await get('tasks.get', { task_id })).status).toBe('completed')
  expect([sent.of('prices').length, sent.of('totals').length]).toEqual([0, 1])
  expect(read('shop/prices.txt')).toBe('tea 3\n')
  await get('task_changes.undo', { task_id })
  expect(read('shop/prices.txt')).toBeNull()

  expect((await loom.stop()).stderr).toBe('')
  expectSoundHome(join(user, '.loom'))
})
