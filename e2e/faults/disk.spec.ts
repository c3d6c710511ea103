import { readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { restoreHome } from '../../src-main/service/testing/stored-home'
import { treeOf } from '../../src-main/testing/tree'
import { gate } from '../model-server/gate'
import { expect, test } from '../support/loom'
import { CART, DONE, FIX_CART, FIXED_CART, write } from '../support/sample'
import { overwritePageWith } from './damage'
import { launchUnder } from './launch-under'
import { SmallDisks, withReadOnlyMount } from './mounts'

test('the window says that the disk is full or the folder is gone, and Retry goes on once that is mended', async ({
  loom,
}) => {
  loom.configure('auto')
  const disks = loom.closeLater(await SmallDisks.mount([loom.home], 64 * 2 ** 20))
  const window = await launchUnder(loom, disks.enter, loom.workspace)
  const alert = window.conversation.getByRole('alert')

  const first = gate()
  loom.model.script({ ...FIX_CART, text: 'A valuable answer', hold: first.held })
  await window.send('Fix it')
  await expect(window.conversation).toContainText('valuable')
  disks.keepFull(loom.home)
  first.open()
  await expect(alert).toContainText('state.db: the disk is full. Free some space on it')
  await expect(window.field('Unsaved reply')).toContainText('A valuable answer')
  expect(loom.read('src/cart.js')).toBe(CART)
  disks.free(loom.home)

  const second = gate()
  loom.model.script(FIX_CART, { ...write('new.txt', 'new'), text: 'One more', hold: second.held })
  await window.button('Retry').click()
  await expect(window.conversation).toContainText('One more')
  renameSync(loom.workspace, `${loom.workspace}-moved`)
  second.open()
  await expect(alert).toContainText(/The folder is gone.*shop was moved .* Put the folder back/)
  renameSync(`${loom.workspace}-moved`, loom.workspace)

  loom.model.script(write('new.txt', 'new'), DONE)
  await window.button('Retry').click()
  await window.finished()
  expect([loom.read('src/cart.js'), loom.read('new.txt')]).toEqual([FIXED_CART, 'new'])
})

test('the window opens on a read-only home, to say so', async ({ loom }) => {
  loom.configure()
  const before = treeOf(loom.home)
  const window = await launchUnder(loom, withReadOnlyMount(loom.home), loom.workspace)
  await expect(window.page.locator('body')).toContainText(/could not start.*the disk is read-only.*LOOM_HOME/)
  await window.app.close()
  expect(treeOf(loom.home)).toEqual(before)
})

test('the window says that a page of the database is damaged, and leaves the file as it is', async ({
  loom,
}) => {
  restoreHome(loom, 9)
  const file = join(loom.home, 'state.db')
  const whole = readFileSync(file)
  const at = whole.indexOf('"role":"assistant"')
  const damaged = whole.fill(0xff, at - (at % 4096), at - (at % 4096) + 4096)
  writeFileSync(file, damaged)
  const window = await loom.open()
  await expect(
    window.page.getByText(/state\.db is damaged .* put a backup in its place/).first(),
  ).toBeVisible()
  await window.app.close()
  expect(readFileSync(file).equals(damaged)).toBe(true)
})

test('on a damaged database, a session that a search finds can be read', async ({ loom }) => {
  const long = 'apple '.repeat(1500)
  loom.model.script({ text: `${long}End.` }, { text: 'One apple tree.' })
  const before = await loom.open()
  await before.send('Count the fruit')
  await before.finished('End.')
  await before.page.keyboard.press('ControlOrMeta+N')
  await expect(before.conversation).toBeHidden()
  await before.send('Plan the orchard')
  await before.finished('One apple tree.')
  await before.app.close()
  overwritePageWith(join(loom.home, 'state.db'), long.slice(0, 4080))

  const { page, conversation } = await loom.launch()
  await page.getByRole('button', { name: /^History/ }).click()
  await page.getByRole('combobox', { name: 'Search sessions' }).fill('apple')
  await expect(page.getByRole('option', { name: /Count the fruit/ })).toContainText('Not searched')
  await page.getByRole('option', { name: /Plan the orchard/ }).dblclick()
  await expect(conversation).toContainText('One apple tree.')
})
