import { join } from 'node:path'
import { gate } from './model-server/gate'
import { expect, test } from './support/loom'
import { calling, DONE } from './support/sample'
import type { LoomWindow } from './support/window'

/** An image and a file that have no path, as from a browser's clipboard. */
function paste({ composer }: LoomWindow): Promise<void> {
  return composer.evaluate(async (element) => {
    const canvas = new OffscreenCanvas(40, 40)
    canvas.getContext('2d')?.fillRect(0, 0, 20, 20)
    const clipboardData = new DataTransfer()
    clipboardData.items.add(new File([await canvas.convertToBlob()], 'shot.png', { type: 'image/png' }))
    clipboardData.items.add(new File(['pasted words'], 'pasted.txt'))
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }))
  })
}

test('files are mentioned and dropped, waiting messages revised, and a draft outlasts a restart', async ({
  loom,
}) => {
  const [first, second] = [gate(), gate()]
  loom.model.script(
    { text: 'Looking.', hold: first.held, ...calling('list_directory', {}) },
    { text: 'Still looking.', hold: second.held, ...calling('list_directory', { path: 'src' }) },
    DONE,
    { text: 'Got them.' },
  )
  loom.write('my notes/Отчёт.md', 'revenue is up')
  loom.write('inside.txt', 'inside words')
  loom.write('../outside.csv', 'outside,words')
  let window = await loom.open()
  const { page, composer } = window
  const { keyboard } = page

  await test.step('@ completes, and a drop is a mention or an attachment', async () => {
    await composer.pressSequentially('Compare @отч')
    const option = page.getByRole('listbox', { name: 'Files' }).getByRole('option', { selected: true })
    await expect(option).toContainText('Отчёт.md')
    await expect(composer).toHaveAttribute('aria-activedescendant', (await option.getAttribute('id')) ?? '')
    await keyboard.press('Enter')
    await expect(composer).toHaveValue('Compare @"my notes/Отчёт.md" ')
    // Tab waits for the matches of the last letters.
    await keyboard.type('@srccart')
    await keyboard.press('Tab')
    await expect(composer).toHaveValue(/@src\/cart.js $/)
    await window.drop(join(loom.workspace, 'inside.txt'))
    await expect(composer).toHaveValue('Compare @"my notes/Отчёт.md" @src/cart.js @inside.txt ')
    await window.drop(join(loom.userHome, 'outside.csv'))
    await expect(window.button('Remove outside.csv')).toBeVisible()
    await window.button('Send').click()
    await expect(window.conversation).toContainText('Looking.')
    expect(loom.heard('user')).toMatch(/revenue is up[^]*inside words[^]*outside,words/)
    await expect(await window.unfold('outside.csv')).toContainText('outside,words')
  })

  await test.step('Esc closes the popup, and does not stop the turn', async () => {
    await composer.fill('/co')
    await expect(page.getByRole('listbox', { name: 'Commands' })).toBeVisible()
    await keyboard.press('Escape')
    await expect(page.getByRole('listbox')).toBeHidden()
  })

  await test.step('a waiting message is edited, withdrawn, or delivered from under its editor', async () => {
    const waiting = window.field('Waiting messages')
    await window.send('Use tabs')
    await expect(waiting).toContainText('Use tabs')
    await keyboard.press('Alt+ArrowUp')
    await window.field('Waiting text').fill('Use spaces')
    await keyboard.press('Enter')
    await expect(composer).toBeFocused()
    await window.send('Never mind')
    await expect(waiting).toContainText('Never mind')
    await keyboard.press('Shift+Tab')
    await keyboard.press('Enter')
    await expect(waiting).not.toContainText('Never mind')
    first.open()
    await expect(window.conversation).toContainText('Still looking.')
    expect(loom.heard('user')).toContain('Use spaces')
    expect(loom.heard('user')).not.toMatch(/Use tabs|Never mind/)

    await window.send('Be brief')
    await window.button('Edit').click()
    await window.field('Waiting text').fill('Be thorough')
    second.open()
    await window.finished()
    await expect(page.getByRole('main')).toContainText('went to the model before your edit was saved')
    await expect(composer).toHaveValue('Be thorough')
    await expect(composer).toBeFocused()
  })

  await test.step('the up arrow leaves the draft only from its first line', async () => {
    const wrapped = 'word '.repeat(30)
    await composer.fill(wrapped)
    await keyboard.press('ArrowUp')
    await keyboard.type('X')
    const draft = await composer.inputValue()
    expect(draft.replace('X', '')).toBe(wrapped)
    await keyboard.press('Control+Home')
    await keyboard.press('ArrowRight')
    await keyboard.press('ArrowUp')
    await expect(composer).toHaveValue('Never mind')
    await keyboard.press('ArrowUp')
    await expect(composer).toHaveValue('Be brief')
    await keyboard.press('ArrowDown')
    await keyboard.press('ArrowDown')
    await expect(composer).toHaveValue(draft)
  })

  await test.step('the last keys before quitting are kept, and a sent draft is not', async () => {
    await paste(window)
    await expect(window.button('Remove pasted.txt')).toBeVisible()
    // No timer saves from here on.
    await window.stopClock()
    await composer.fill('Typed at the last moment')
    await window.app.close()
    window = await loom.launch(loom.workspace)
    await expect(window.composer).toHaveValue('Typed at the last moment')
    await window.composer.press('Enter')
    await window.finished('Got them.')
    const sent = loom.model.requests.at(-1)?.messages.at(-1)
    expect([sent?.text, sent?.images?.length]).toEqual([expect.stringContaining('pasted words'), 1])

    await window.page.reload()
    await window.finished('Got them.')
    await expect(window.composer).toHaveValue('')
    await expect(window.field('Attachments')).toBeHidden()
    await window.composer.press('ArrowUp')
    await expect(window.composer).toHaveValue('Typed at the last moment')
  })
})
