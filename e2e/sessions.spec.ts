import { once } from 'node:events'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import type { MessageBoxOptions, Notification } from 'electron'
import { FOREVER, gate } from './model-server/gate'
import { expect, test } from './support/loom'
import { write } from './support/sample'
import type { LoomWindow } from './support/window'

/** A test's screen has no notification server and no dock, and the user counts as away. */
function watchDesktop({ app }: LoomWindow) {
  return app.evaluateHandle(({ app, BrowserWindow, dialog, Notification }) => {
    const seen = { notes: new Set<Notification>(), badge: 0, questions: [] as string[], answer: 'Cancel' }
    BrowserWindow.getFocusedWindow = () => null
    Notification.isSupported = () => true
    Notification.prototype.show = function (this: Notification) {
      seen.notes.add(this)
    }
    Notification.prototype.close = function (this: Notification) {
      seen.notes.delete(this)
    }
    app.setBadgeCount = (count = 0) => (seen.badge = count) > 0
    dialog.showMessageBox = async (...given: unknown[]) => {
      const { detail = '', buttons = [] } = given.at(-1) as MessageBoxOptions
      seen.questions.push(detail)
      return { response: buttons.indexOf(seen.answer), checkboxChecked: false }
    }
    return seen
  })
}

test('sessions in two workspaces stay in sight, call the user back, and make quitting ask', async ({
  loom,
}) => {
  const [tidied, broken, asked] = [gate(), gate(), gate()]
  const window = await loom.open()
  const { page, app } = window
  const desktop = await watchDesktop(window)
  const notes = () =>
    desktop.evaluate(({ notes }) => [...notes].map(({ title, body }) => `${title} | ${body}`))
  const badge = () => desktop.evaluate(({ badge }) => badge)
  const heading = page.getByRole('heading', { level: 1 })
  const row = (list: string, name: string) =>
    page.getByRole('list', { name: list }).getByRole('button', { name: new RegExp(`^${name}`) })
  const rows = window.field('Sessions').getByRole('listitem')

  async function begin(text: string): Promise<void> {
    const count = loom.model.requests.length
    await window.button('New session').click()
    await window.send(text)
    await expect.poll(() => loom.model.requests.length).toBe(count + 1)
    await expect(row('Sessions', text)).toContainText('Working')
  }

  await test.step('three run, and each tells how it stands without changing its place', async () => {
    loom.model.traits.titleReply = ({ messages }) => ({
      text: messages[0]?.text.includes('Tidy') ? '"Neat notes"' : '',
    })
    loom.model.script(
      { text: 'Tidied.', hold: tidied.held },
      { error: { status: 401 }, silence: broken.held },
      { ...write('menu.txt', 'tea\n'), hold: asked.held },
    )
    for (const text of ['Tidy the notes', 'Count the stock', 'Write the menu']) await begin(text)
    await window.button('New session').click()
    tidied.open()
    await expect(page.locator('[data-announcements]')).toContainText('“Tidy the notes” has finished.')
    broken.open()
    await expect(page.getByRole('status').filter({ hasText: 'Session: failed' })).toContainText(
      'Count the stock',
    )
    await expect(rows).toHaveText([
      /^Write the menu Working/,
      /^Count the stock Failed/,
      /^Tidy the notes Unread/,
    ])
    await expect.poll(badge).toBe(2)
  })

  await test.step('the keyboard leads to one, and looking makes it read', async () => {
    await row('Sessions', 'Write the menu').focus()
    await page.keyboard.press('ArrowDown')
    await page.keyboard.press('Enter')
    await expect(heading).toHaveText('Count the stock')
    await expect(row('Sessions', 'Count the stock')).not.toContainText('Failed')
    await expect(page.getByText('Session: failed')).toBeHidden()
    await expect.poll(notes).toEqual(['Tidy the notes | Done: Tidied.'])
  })

  await test.step('from another workspace they stay in sight, and a notification leads back', async () => {
    mkdirSync(join(loom.userHome, 'garden'))
    await window.button('Workspace: shop').click()
    await window.pickFolder(join(loom.userHome, 'garden'))
    await expect(row('Other workspaces', 'Write the menu')).toContainText('Working · shop')
    asked.open()
    await expect(row('Other workspaces', 'Write the menu')).toContainText('Needs you · shop')
    await expect(row('Other workspaces', 'Neat notes')).toContainText('Unread · shop')
    await expect(window.button('Workspace: garden')).toHaveAccessibleDescription(/1 needs you, 1 unread/)
    await expect
      .poll(notes)
      .toContainEqual(expect.stringMatching(/^Write the menu \| Needs you: .*menu\.txt/))

    await desktop.evaluate(({ notes }) => [...notes].at(-1)?.emit('click'))
    await window.asked('menu.txt')
    await expect(window.button('Workspace: shop')).toBeVisible()
  })

  await test.step('an end on screen is unread while the window is not in front', async () => {
    await page.evaluate(() => (document.hasFocus = () => false))
    loom.model.script({ text: 'Written.' })
    await window.dialog.getByRole('button', { name: /^Approve/ }).click()
    await expect(row('Sessions', 'Write the menu')).toContainText('Unread')
    await page.evaluate(() => (document.hasFocus = () => true))
    await window.refocus()
    await expect(row('Sessions', 'Write the menu')).not.toContainText('Unread')
    await expect.poll(notes).toEqual(['Tidy the notes | Done: Tidied.'])
    await expect.poll(badge).toBe(1)
  })

  await test.step('quitting asks, and Cancel leaves the turn and the window', async () => {
    const questions = () => desktop.evaluate(({ questions }) => questions)
    const quit = () =>
      app.evaluate(({ Menu }) => void Menu.getApplicationMenu()?.getMenuItemById('quit')?.click())
    loom.model.script({ text: 'Thinking it over.', hold: FOREVER })
    await window.send('And the prices')
    await expect(window.conversation).toContainText('Thinking it over.')
    // On macOS the app goes on without its window.
    await (process.platform === 'darwin'
      ? quit()
      : app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]?.close()))
    await expect.poll(questions).toEqual([expect.stringContaining('• Session: Write the menu')])
    await expect(window.button('Stop')).toBeVisible()
    expect(loom.model.requests.at(-1)?.aborted).toBe(false)

    const exited = once(app.process(), 'exit')
    await desktop.evaluate((seen) => (seen.answer = 'Quit'))
    await quit()
    expect(await exited).toEqual([0, null])
  })

  await test.step('what was unread still is after a restart, and one key leads to it', async () => {
    const next = await loom.launch()
    await expect(next.field('Sessions')).toContainText('Neat notes Unread')
    await next.button('1 for you').press('Enter')
    await next.finished('Tidied.')
    await expect(next.field('Sessions')).not.toContainText('Unread')
  })
})
