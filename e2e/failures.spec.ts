import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { gate } from './model-server/gate'
import { expect, test } from './support/loom'
import { DONE, ENDLESS, FIX_CART, FIXED_CART } from './support/sample'

test('after the app is killed during a command, nothing done is lost and the turn resumes', async ({
  loom,
}) => {
  loom.model.script(FIX_CART, ENDLESS, DONE)
  const first = await loom.open('auto')
  await first.send('Fix and run')
  await expect(first.card('Run node')).toContainText(/pid \d+/)
  await first.send('Typed meanwhile')
  await expect(first.field('Waiting messages')).toBeVisible()
  const closed = first.app.waitForEvent('close')
  process.kill(await first.app.evaluate(() => process.pid), 'SIGKILL')
  await closed

  const window = await loom.launch()
  await expect(window.card('Edited src/cart.js')).toBeVisible()
  await expect(window.card('Run node')).toContainText('Stopped')
  await expect(window.button('Undo src/cart.js')).toBeVisible()
  await window.button('Retry').click()
  await window.finished()
  expect(loom.read('src/cart.js')).toBe(FIXED_CART)
  expect(loom.heard('tool')).toContain('cut off')
  expect(loom.heard('user')).toContain('Typed meanwhile')
})

test('a broken config names its file, line and key, and the message is kept', async ({ loom }) => {
  loom.write(loom.configPath, 'permissions:\n  mode: sometimes\n')
  const window = await loom.launch(loom.workspace)
  await expect(window.page.getByRole('alert')).toContainText(/config\.yaml.*2.*permissions\.mode/s)
  await window.send('Keep this')
  await expect(window.page.getByText('Not sent.')).toBeVisible()
  await expect(window.composer).toHaveValue('Keep this')

  loom.configure()
  loom.model.script(DONE)
  await window.button('Check again').click()
  await expect(window.button('Model: local')).toBeVisible()
  await window.button('Send').click()
  await window.finished()
  expect(loom.heard('user')).toBe('Keep this')
})

test('a refused key leads to the settings, and Retry goes on with the turn', async ({ loom }) => {
  loom.model.traits.apiKey = 'the-right-key'
  const window = await loom.open()
  await window.send('Hello')
  await window.button('Open settings').click()
  await window.field('API key').fill('the-right-key')
  await window.button('Save').click()
  await expect(window.dialog).toContainText('key in a private file')
  // The window's questions about the model were refused too.
  expect([...new Set(loom.model.rejections.splice(0))]).toEqual([
    expect.stringContaining('Incorrect API key'),
  ])
  await window.button('Close').click()

  const recovery = gate()
  loom.model.script({ text: 'Lost words', breaks: 'reset' }, { silence: recovery.held, ...DONE })
  await window.button('Retry').click()
  await expect(window.conversation).toContainText('Trying again')
  recovery.open()
  await window.finished()
  await expect(window.conversation).not.toContainText('Lost words')
  await expect(window.button('Retry')).toBeHidden()
  expect(loom.heard('user')).toBe('Hello')
})

test('a reply that the database refuses stays on screen with the reason, also after a reload', async ({
  loom,
}) => {
  const reply = gate()
  loom.model.script({ text: 'A valuable answer', hold: reply.held }, DONE)
  const window = await loom.open()
  await window.send('Hello')
  await expect(window.conversation).toContainText('valuable')
  loom.sql("create trigger refuse before insert on messages begin select raise(abort, 'disk is full'); end")
  reply.open()
  await expect(window.conversation.getByRole('alert')).toContainText('disk is full')

  await window.page.reload()
  await expect(window.field('Unsaved reply')).toContainText(/Not saved.*A valuable answer/)
  await expect(window.field('Sessions')).not.toContainText('Working')
  loom.sql('drop trigger refuse')
  await window.button('Retry').click()
  await window.finished()
  await expect(window.field('Unsaved reply')).toBeHidden()
  await expect(window.conversation.getByRole('alert')).toBeHidden()
})

test('once the cause of a failed start is gone, Try again starts Loom', async ({ loom }) => {
  const database = join(loom.home, 'state.db')
  loom.write(database, 'not a database'.repeat(999))
  const window = await loom.open()
  await expect(window.page.getByText('Loom could not start')).toBeVisible()
  rmSync(database)
  await window.button('Try again').click()
  loom.model.script(DONE)
  await window.send('Hello')
  await window.finished()
})
