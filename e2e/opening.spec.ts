import { once } from 'node:events'
import { join } from 'node:path'
import { CHANNELS } from '@shared/bridge'
import Database from 'better-sqlite3'
import { expect, type Loom, test } from './support/loom'
import { DONE } from './support/sample'
import type { LoomWindow } from './support/window'

const EARLY_BOX = 'Type ahead while Loom starts'

/** From now on the engine never answers, so the start after a reload never ends. */
async function typeDuringEndlessStart(window: LoomWindow, text: string): Promise<void> {
  await expect(window.composer).toBeFocused()
  await window.app.evaluate(({ ipcMain }, channel) => {
    ipcMain.removeHandler(channel)
    ipcMain.handle(channel, () => new Promise(() => {}))
  }, CHANNELS.call)
  await window.page.reload()
  await expect(window.field(EARLY_BOX)).toBeFocused()
  await window.page.keyboard.type(text)
}

function stateFile(loom: Loom): string {
  return join(loom.home, 'window/state.json')
}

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
  const early = window.field(EARLY_BOX)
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

  await test.step('the palette keeps the keys, Enter too, that come before its list', async () => {
    const list = await window.app.evaluateHandle(({ session }) => {
      let release = (): void => {}
      const released = new Promise<void>((resolve) => (release = resolve))
      session.defaultSession.webRequest.onBeforeRequest((_, go) => void released.then(() => go({})))
      return { release }
    })
    await page.keyboard.press('ControlOrMeta+Shift+P')
    await expect(page.getByRole('textbox', { name: 'Command' })).toBeFocused()
    await page.keyboard.type('new session\n')
    await list.evaluate(({ release }) => release())
    await expect(window.conversation).toBeHidden()
    await expect(composer).toBeFocused()
  })

  await test.step('the page came with its content policy', async () => {
    const hasRun = await page.evaluate(() => {
      const script = Object.assign(document.createElement('script'), { text: 'document.title = "ran"' })
      document.head.append(script)
      return document.title === 'ran'
    })
    expect(hasRun).toBe(false)
    await expect.poll(() => loom.consoleErrors).toEqual([expect.stringContaining("script-src 'self'")])
    loom.consoleErrors.length = 0
  })
})

test('what is typed while Loom starts outlasts a reload and a kill, and is in the draft once', async ({
  loom,
}) => {
  const kept = () => loom.read(stateFile(loom)) ?? ''
  const first = await loom.open()
  await typeDuringEndlessStart(first, 'Round it')
  await first.page.reload()
  await expect(first.field(EARLY_BOX)).toBeFocused()
  await first.page.keyboard.type(' up')
  await expect.poll(kept).toContain('Round it up')
  const exited = once(first.app.process(), 'exit')
  first.app.process().kill('SIGKILL')
  await exited
  const withTyped = kept()

  const second = await loom.launch()
  await expect(second.composer).toHaveValue('Round it up')
  await expect.poll(kept).not.toContain('Round')
  await second.app.close()

  // As if Loom had died between saving the draft and forgetting the text.
  loom.write(stateFile(loom), withTyped)
  const third = await loom.launch()
  await expect.poll(kept).not.toContain('Round')
  await expect(third.composer).toHaveValue('Round it up')
})

test('what is typed while Loom starts outlasts a quit, and is kept until a draft can be saved', async ({
  loom,
}) => {
  const first = await loom.open()
  await typeDuringEndlessStart(first, 'Round it')
  await first.app.close()

  loom.sql("CREATE TRIGGER refuse BEFORE INSERT ON drafts BEGIN SELECT RAISE(ABORT, 'refused'); END")
  const second = await loom.launch()
  await expect(second.page.getByText('Your unsent message is not saved').first()).toBeVisible()
  await second.app.close()

  const third = await loom.launch()
  await expect(third.composer).toHaveValue('Round it')
  await expect(third.page.getByText('Your unsent message is not saved').first()).toBeVisible()
  loom.sql('DROP TRIGGER refuse')
  await third.composer.fill('Round it up')
  await expect.poll(() => loom.read(stateFile(loom))).not.toContain('Round')
})
