import { join } from 'node:path'
import Database from 'better-sqlite3'
import { expect, test } from './support/loom'
import { DONE } from './support/sample'

test('what is typed while Loom starts goes on in the composer, below the draft', async ({ loom }) => {
  loom.model.script(DONE, { text: 'Heard.' })
  const first = await loom.open()
  await first.send('Hello')
  await first.finished()
  await first.composer.fill('Left over')
  const before = await first.composer.boundingBox()
  await first.app.close()

  // The engine cannot start while another program holds the database.
  const db = loom.closeLater(new Database(join(loom.home, 'state.db')))
  db.exec('PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE')
  const window = await loom.launch()
  const { page, composer } = window
  const early = window.field('Type ahead while Loom starts')
  await expect(early).toBeFocused()
  const { x, y } = (await early.boundingBox())!
  expect(Math.hypot(x + 1 - before!.x, y + 1 - before!.y), 'how far the box moves').toBeLessThan(3)
  await page.keyboard.type('Round it')
  for (const key of ['Enter', 'ArrowLeft', 'ArrowLeft']) await page.keyboard.press(key)
  await expect(composer).toBeHidden()
  db.close()

  const retry = window.button('Try again')
  await expect(composer.or(retry)).toBeVisible()
  // On a slow machine, the engine has given up on the database by now.
  if (await retry.isVisible()) await retry.click()
  await expect(composer).toBeFocused()
  await page.keyboard.type('up ')
  await expect(composer).toHaveValue('Left over\nRound up it')
  await page.keyboard.press('Enter')
  await window.finished('Heard.')
  expect(loom.heard('user')).toMatch(/Hello[^]*Left over\nRound up it/)
})
