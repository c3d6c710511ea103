import { appendFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from './support/loom'
import { CART, DONE, FIX_CART, run } from './support/sample'

test('a workspace that is too large says so for good, and file tools stay undoable', async ({ loom }) => {
  loom.model.script(FIX_CART, run('touch made.txt'), DONE)
  loom.configure('auto')
  appendFileSync(loom.configPath, 'snapshots: { max_files: 2 }\n')
  const window = await loom.launch(loom.workspace)
  const notice = window.page.getByRole('status').filter({ hasText: 'Open a smaller folder' })
  await window.send('Fix it')
  await window.finished()
  await expect(window.conversation).toContainText('too large to snapshot')

  await window.page.reload()
  await notice.getByRole('button', { name: 'Got it' }).click()
  await expect(window.page.getByRole('button', { name: /too large to snapshot/ })).toBeVisible()
  await window.button('Undo turn 1').click()
  await expect.poll(() => loom.read('src/cart.js')).toBe(CART)
  await expect(window.changes.getByRole('status')).toContainText('too large to snapshot')
})

test('a command waits for the user when no snapshot can be saved', async ({ loom }) => {
  loom.model.script(run('rm notes.txt'), DONE)
  const window = await loom.open('auto')
  rmSync(join(loom.home, 'snapshots'), { recursive: true, force: true })
  loom.write(join(loom.home, 'snapshots'), 'a file where the folder should be')
  await window.send('Clean up')
  await window.asked('could not save a copy')
  expect(loom.read('notes.txt')).not.toBeNull()
  await window.dialog.getByRole('button', { name: /^Approve/ }).click()
  await window.finished()
  expect(loom.read('notes.txt')).toBeNull()
  await expect(window.changes).toContainText('Not covered')
})

test('freeing space keeps what an undo needs', async ({ loom }) => {
  loom.model.script(run('rm src/cart.js'), DONE)
  const window = await loom.open('auto')
  await window.send('Clean up')
  await window.finished()

  await window.page.getByRole('button', { name: 'Settings' }).click()
  await window.button('Snapshots').click()
  await expect(window.dialog).toContainText('in 4 copies')
  await window.button('Free space').click()
  await expect(window.dialog).toContainText('Freed')
  await expect(window.dialog).toContainText('in 1 copy')
  await window.button('Close').click()
  await window.button('Undo turn 1').click()
  await expect.poll(() => loom.read('src/cart.js')).toBe(CART)
})
