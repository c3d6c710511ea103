import { once } from 'node:events'
import { mkdirSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { FOREVER, gate } from './model-server/gate'
import { HISTORY } from './support/keys'
import { expect, type Loom, test } from './support/loom'
import { DONE, edit, manyReads, read, write } from './support/sample'
import type { LoomWindow } from './support/window'

const onMessage = (window: LoomWindow, text: string, name: string) =>
  window.field('Your message').filter({ hasText: text }).getByRole('button', { name })

async function search(window: LoomWindow, text: string) {
  await window.page.keyboard.press(HISTORY)
  await expect(window.field('Search sessions')).toBeFocused()
  await window.page.keyboard.type(text)
}

async function exported(loom: Loom, window: LoomWindow, title: string, format: string) {
  const folder = join(loom.userHome, format)
  mkdirSync(folder)
  await window.saveTo(folder)
  await window.choose(window.button(`Actions for ${title}`), `Export as ${format}`)
  const saved = () => readdirSync(folder).find((name) => /\.(md|json)$/.test(name))
  await expect.poll(saved).toBeDefined()
  return () => loom.read(join(folder, saved() ?? ''))
}

test('a rewind takes back files and conversation, and the old branch can be had again', async ({ loom }) => {
  const reply = gate()
  loom.model.script({ text: 'Hello.' }, edit('notes.txt', 'two', '2'), { ...DONE, hold: reply.held })
  const window = await loom.open('auto')
  await window.send('First')
  await window.finished('Hello.')
  await window.send('Use digits')
  await expect(window.conversation).toContainText('All done.')
  const rewind = onMessage(window, 'Use digits', 'Rewind')
  await rewind.press('Enter')
  await expect(window.page.getByText('Not while a turn is running')).toBeVisible()
  reply.open()
  await window.finished()

  await window.composer.fill('my draft')
  await window.choose(rewind, 'Files and conversation')
  await window.button('Cancel').click()
  await expect(rewind).toBeFocused()
  expect(loom.read('notes.txt')).toBe('one\n2\nthree\n')

  await window.choose(rewind, 'Files and conversation')
  await window.button('Rewind files').click()
  await expect(window.composer).toHaveValue('Use digits\nmy draft')
  await expect(window.field('Your message')).toHaveText(['First'])
  expect(loom.read('notes.txt')).toBe('one\ntwo\nthree\n')

  loom.model.script({ text: 'Roman it is.' }, { text: 'Back with digits.' })
  await window.send('Use Roman numerals')
  await window.finished('Roman it is.')
  expect(loom.heard()).toMatch(/First\nHello\.\n[^]*Use Roman numerals/)
  expect(loom.heard()).not.toMatch(/digits|All done/)

  await search(window, 'digits')
  await window.field('Matches').getByRole('button', { name: 'Rewound branch' }).first().click()
  await expect(window.page.getByText('Files are not touched')).toBeVisible()
  await window.button('Switch').click()
  await expect(window.field('Found message')).toContainText('Use digits')
  await expect(window.field('Other branch: Use Roman numerals')).toBeVisible()
  expect(loom.read('notes.txt')).toBe('one\ntwo\nthree\n')
  await window.send('Go on')
  await window.finished('Back with digits.')
  expect(loom.heard()).toContain('Use digits')
  expect(loom.heard()).not.toContain('Roman')

  await window.button('Switch to it').click()
  await window.button('Switch').click()
  await expect(window.field('Your message')).toHaveText(['First', 'Use Roman numerals'])
})

test('a message is edited with its image, forked from, and its files alone are rewound', async ({ loom }) => {
  loom.model.script(write('cat.md', 'cat\n'), DONE, write('dog.md', 'dog\n'), { text: 'A dog.' })
  const window = await loom.open('auto')
  const buffer = await window.button('Send').screenshot()
  await window.page
    .locator('input[type=file]')
    .setInputFiles({ name: 'a.png', mimeType: 'image/png', buffer })
  await expect(window.button('Remove image 1')).toBeVisible()
  await window.send('Describe the cat')
  await window.finished()

  await onMessage(window, 'the cat', 'Edit and send again').click()
  await window.field('Edited text').fill('Describe the dog')
  await window.page.keyboard.press('Escape')
  await onMessage(window, 'the cat', 'Edit and send again').click()
  await expect(window.field('Edited text')).toBeFocused()
  await window.page.keyboard.press('Enter')
  await window.button('Rewind files').click()
  await window.finished('A dog.')
  expect(loom.heard()).not.toContain('the cat')
  expect(loom.model.requests.at(-1)?.messages.flatMap(({ images }) => images ?? [])).toHaveLength(1)
  expect([loom.read('cat.md'), loom.read('dog.md')]).toEqual([null, 'dog\n'])

  loom.model.script({ text: 'It is gone.' }, { text: 'In the fork.' })
  await window.choose(onMessage(window, 'the dog', 'Rewind'), 'Files only')
  await window.button('Rewind files').click()
  await expect.poll(() => loom.read('dog.md')).toBeNull()
  await window.send('Where is it?')
  await window.finished('It is gone.')
  expect(loom.heard('user')).toMatch(/Describe the dog[^]*dog\.md/)

  await onMessage(window, 'Where is it?', 'Fork from here').click()
  await expect(window.composer).toHaveValue('Where is it?')
  await expect(window.field('Sessions').getByRole('listitem')).toHaveCount(2)
  await window.send('Something else')
  await window.finished('In the fork.')
  expect(loom.heard()).toContain('A dog.')
  expect(loom.heard()).not.toContain('Where is it?')
})

test('a search leads into a call far up in another workspace, also once that is gone', async ({ loom }) => {
  loom.write('log.txt', `${'filler\n'.repeat(60)}<b>zebra</b> crossing\n`)
  loom.write('../blog/post.md', '')
  loom.model.script(read('log.txt'), write('found.md', 'x\n'), manyReads(110), DONE)
  const window = await loom.open('auto')
  await window.send('Look at the log')
  await window.finished()
  await window.button('Workspace: shop').click()
  await window.pickFolder(join(loom.userHome, 'blog'))
  await expect(window.button('Workspace: blog')).toBeVisible()
  rmSync(loom.workspace, { recursive: true })

  await search(window, '"zebra')
  await expect(window.field('Matches')).toContainText('<b>zebra</b>')
  await expect(window.field('Matches').locator('mark')).toHaveText('zebra')
  await expect(window.field('Files of turn 1')).toContainText('found.md')
  await window.radio('This workspace').click()
  await expect(window.dialog).toContainText('Nothing found')
  await window.radio('All workspaces').click()
  await expect(window.field('Selected session')).toContainText('Moved or deleted')
  await window.field('Search sessions').press('Enter')

  const found = window.field('Found message')
  await expect(found).toContainText('<b>zebra</b> crossing')
  await expect(found).toBeInViewport()
  await expect(found).toBeFocused()
  expect(await found.locator('.output').evaluate(({ scrollTop }) => scrollTop)).toBeGreaterThan(0)
  await expect(window.page.getByText('was moved or deleted')).toBeVisible()

  await window.choose(window.button('Actions for Look at the log'), 'Rename')
  await window.field('Title').fill('The zebra')
  await window.page.keyboard.press('Enter')
  await expect.poll(await exported(loom, window, 'The zebra', 'Markdown')).toContain('Look at the log')

  await window.composer.fill('not sent yet')
  await window.choose(window.button('Actions for The zebra'), 'Delete')
  await expect(window.dialog).toContainText('can no longer be undone')
  await window.button('Delete').click()
  await expect(window.page.getByText(/Deleted “The zebra”\. That freed/)).toBeVisible()
  await expect(window.field('Sessions')).toBeEmpty()
  await expect(window.composer).toHaveValue('not sent yet')
})

test('a browser drops late answers, exports, and notices a deletion in a terminal', async ({ loom }) => {
  loom.configure()
  loom.model.script(DONE)
  const window = await loom.browse((await loom.serve(['--port', '0', '-w', loom.workspace])).url)
  await window.send('About apples')
  await window.finished()

  const slow = gate()
  await window.page.route(/search\?text=pears/, (route) => slow.held.then(() => route.continue()))
  const asked = window.page.waitForRequest(/text=pears/)
  await search(window, 'pears')
  const late = await asked
  await window.field('Search sessions').fill('apples')
  await expect(window.field('Matches')).toContainText('About apples')
  slow.open()
  await (await late.response())?.finished()
  await window.field('Timeline').getByRole('button').click()
  await expect(window.field('Found message')).toContainText('About apples')

  await search(window, 'done\n')
  await expect(window.field('Found message')).toContainText('All done.')

  const renaming = gate()
  await window.page.route(/\/sessions\/[^/]+$/, (route) => renaming.held.then(() => route.abort()), {
    times: 1,
  })
  await window.choose(window.button('Actions for About apples'), 'Rename')
  await window.field('Title').fill('Pears')
  await window.page.keyboard.press('Enter')
  await window.page.keyboard.press('Escape')
  renaming.open()
  await expect(window.dialog.getByRole('alert')).toBeVisible()
  await expect(window.field('Title')).toHaveValue('Pears')
  await window.button('Cancel').click()

  await expect.poll(await exported(loom, window, 'About apples', 'JSON')).toContain('"All done."')

  const [listed] = await once(loom.cli(['sessions', '--json']).stdout, 'data')
  await once(loom.cli(['sessions', 'delete', JSON.parse(String(listed))[0].id]), 'exit')
  loom.expectsFailedRequests = true
  // Whichever request first finds the session gone must say so, and not show an error.
  await window.page.route(/\/sessions\/[^/]+(\/branches|\/changes|$)/, () => FOREVER)
  await window.page.evaluate(() => dispatchEvent(new Event('focus')))
  await expect(window.page.getByText('The session that was open has been deleted.')).toBeVisible()
  await expect(window.field('Sessions')).toBeEmpty()
  await expect(window.page.getByText('There is no session')).toBeHidden()
})
