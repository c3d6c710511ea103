import type { Locator } from 'playwright/test'
import { expect, test } from './support/loom'
import { DONE, FIX_CART, FIXED_CART } from './support/sample'
import type { LoomWindow } from './support/window'

type Asked = { message: string; answer(button: string): void }

/** Playwright cannot use a page that has crashed, so this asks through the app. One that is not there gives null. */
function inPage(window: LoomWindow, script: string): Promise<unknown> {
  return window.app.evaluate(({ BrowserWindow }, code) => {
    const page = BrowserWindow.getAllWindows()[0]!.webContents
    return page.isCrashed() || page.isLoading() ? null : page.executeJavaScript(code)
  }, script)
}

function endPage(window: LoomWindow, how: 'crash' | 'kill'): Promise<void> {
  return window.app.evaluate(async ({ BrowserWindow }, way) => {
    const page = BrowserWindow.getAllWindows()[0]!.webContents
    const gone = new Promise((resolve) => page.once('render-process-gone', resolve))
    if (way === 'crash') page.forcefullyCrashRenderer()
    else process.kill(page.getOSProcessId(), 'SIGKILL')
    await gone
  }, how)
}

function menuItem(window: LoomWindow, id: string) {
  return window.app.evaluateHandle(({ Menu }, name) => Menu.getApplicationMenu()!.getMenuItemById(name)!, id)
}

const widthOf = async (pane: Locator) => (await pane.boundingBox())?.width
const PANES = `[...document.querySelectorAll('[data-pane]:not([hidden])')].map((pane) => pane.dataset.pane).join()`

test('the window is arranged by keyboard, and is the same after a restart or a crash', async ({ loom }) => {
  test.slow()
  loom.model.script({ text: 'First answer.' }, { text: 'Second answer.' }, FIX_CART, DONE)
  const first = await loom.open()
  const { page } = first
  const { keyboard } = page
  const sidebar = page.getByRole('complementary', { name: 'Sidebar' })
  const file = page.getByRole('region', { name: 'File', exact: true })
  const command = async (typed: string, label: string): Promise<void> => {
    await keyboard.press('ControlOrMeta+Shift+P')
    await first.dialog.getByRole('combobox').fill(typed)
    await expect(first.dialog.getByRole('option', { selected: true })).toContainText(label)
    await keyboard.press('Enter')
  }

  await test.step('the palette and the menus offer what applies, and reach sessions', async () => {
    const exporting = await menuItem(first, 'export-json')
    await expect.poll(() => exporting.evaluate((item) => item.enabled)).toBe(false)
    await first.send('Older')
    await first.finished('First answer.')
    await expect.poll(() => exporting.evaluate((item) => item.enabled)).toBe(true)
    await keyboard.press('ControlOrMeta+n')
    await first.send('Newer')
    await first.finished('Second answer.')
    await keyboard.press('ControlOrMeta+Shift+P')
    await expect(first.dialog.getByRole('option', { name: 'Compact' })).toBeVisible()
    await expect(first.dialog.getByRole('option', { name: 'Stop the turn' })).toBeHidden()
    await keyboard.press('Escape')
    await expect(first.composer).toBeFocused()
    await command('older', 'Older')
    await expect(page).toHaveTitle(/^Older.* — shop — Loom$/)
    await command('dark', 'Theme: Dark')
    await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(23, 24, 28)')
  })

  await test.step('an announcement gets past a dialog, also an equal one', async () => {
    await (await menuItem(first, 'shortcuts')).evaluate((item) => item.click())
    await expect(first.dialog).toContainText('Approve once')
    await keyboard.press('ControlOrMeta+0')
    await keyboard.press('ControlOrMeta+0')
    await expect(page.getByRole('paragraph').filter({ hasText: 'Zoom 100%' })).toHaveCount(2)
    await keyboard.press('Escape')
    await expect(first.composer).toBeFocused()
  })

  await test.step('a conversation that cannot be drawn leaves the rest working, and is tried again', async () => {
    await keyboard.press('ControlOrMeta+n')
    const mend = await page.evaluateHandle(() => {
      const { prototype } = ResizeObserver
      const whole = Object.getOwnPropertyDescriptors(prototype)
      prototype.observe = (element) => {
        if (element.matches('.transcript')) throw new Error('Out of order')
      }
      return () => void Object.defineProperties(prototype, whole)
    })
    await sidebar.getByText('Older', { exact: true }).click()
    await expect(page.getByRole('alert')).toHaveText('Out of order')
    await expect(first.composer).toBeVisible()
    await mend.evaluate((run) => run())
    await first.button('Try again').press('Enter')
    await expect(first.conversation).toContainText('First answer.')
    await expect(page.locator('[data-pane="main"]')).toBeFocused()
    expect(loom.consoleErrors.splice(0)).toEqual([expect.stringContaining('Out of order')])
  })

  await test.step('panes open, resize and yield around the same conversation', async () => {
    const conversation = await first.conversation.elementHandle()
    await keyboard.press('Shift+F6')
    await expect(sidebar.locator(':focus')).toBeVisible()
    await page.getByRole('separator', { name: 'Resize the sidebar' }).press('Home')
    await keyboard.press('Shift+ArrowRight')
    await expect.poll(() => widthOf(sidebar)).toBe(254)
    await page.mouse.move(255, 300)
    await page.mouse.down()
    await page.mouse.move(275, 300)
    await page.mouse.up()
    await expect.poll(() => widthOf(sidebar)).toBe(274)

    await first.resize(900, 600)
    await keyboard.press('ControlOrMeta+Shift+E')
    const tree = page.getByRole('tree', { name: 'Files' })
    await expect(tree).toBeFocused()
    await expect(tree).toContainText('notes.txt')
    await keyboard.press('n')
    await keyboard.press('Enter')
    await expect(file).toContainText('three')
    expect(await inPage(first, PANES)).toBe('main,file')
    await expect(file.getByRole('textbox', { name: 'notes.txt, read-only' })).toBeFocused()
    await keyboard.press('ControlOrMeta+/')
    await expect(first.dialog).toContainText('Keyboard shortcuts')
    await keyboard.press('Escape')
    await expect(file.getByRole('textbox', { name: 'notes.txt, read-only' })).toBeFocused()
    await command('close file', 'Close the file')
    await expect(tree).toBeFocused()
    await keyboard.press('Enter')
    await first.resize(1500, 900)
    await expect(sidebar).toBeVisible()
    expect(await conversation!.evaluate((element) => element.isConnected)).toBe(true)
    await keyboard.press('ControlOrMeta+-')
    await expect.poll(() => page.evaluate(() => innerWidth)).toBeGreaterThan(1600)
  })

  await first.app.close()
  const window = await loom.launch()
  await test.step('a restart opens the older session, with its file, panes, size, zoom and theme', async () => {
    await expect(window.conversation).toContainText('First answer.')
    await expect(window.page.getByRole('region', { name: 'File', exact: true })).toContainText('three')
    expect(await widthOf(window.page.getByRole('complementary', { name: 'Sidebar' }))).toBeCloseTo(274, 0)
    const native = await window.app.evaluate(({ BrowserWindow, nativeTheme }) => {
      const shown = BrowserWindow.getAllWindows()[0]!
      return [shown.getSize(), shown.webContents.getZoomFactor().toFixed(1), nativeTheme.themeSource]
    })
    expect(native).toEqual([[1500, 900], '0.9', 'dark'])
  })

  const asked = await window.app.evaluateHandle(({ dialog }) => {
    const boxes: Asked[] = []
    dialog.showMessageBox = ((_: unknown, { message, buttons }: { message: string; buttons: string[] }) =>
      new Promise((resolve) => {
        boxes.push({
          message,
          answer: (button) => resolve({ response: buttons.indexOf(button), checkboxChecked: false }),
        })
      })) as typeof dialog.showMessageBox
    return boxes
  })
  const answer = async (message: string, button: string): Promise<void> => {
    await expect.poll(() => asked.evaluate((boxes) => boxes[0]?.message)).toBe(message)
    await asked.evaluate((boxes, chosen) => boxes.shift()!.answer(chosen), button)
  }
  const APPROVE = `[...document.querySelectorAll('button:enabled')].find((each) => /^Approve once/.test(each.textContent))`
  const isBack = async (): Promise<void> => {
    await expect.poll(() => inPage(window, `Boolean(${APPROVE}) && ${PANES}`)).toBe('sidebar,main,file,panel')
  }

  await test.step('a page that crashes or is killed comes back to its pending approval', async () => {
    await window.send('Fix it')
    await window.asked('Math.round')
    await window.page.evaluate(() => sessionStorage.clear())
    await endPage(window, 'crash')
    await isBack()
    await endPage(window, 'kill')
    await isBack()
    await inPage(window, `${APPROVE}.click()`)
    await expect.poll(() => inPage(window, 'document.body.innerText')).toContain('All done.')
    expect(loom.read('src/cart.js')).toBe(FIXED_CART)
    // The turn has ended and is marked as read, which takes a page that has the focus again.
    const attention = `loom.call('attention.list', {}).then(({ value }) => value.items)`
    await expect.poll(() => inPage(window, attention)).toEqual([])
  })

  await test.step('a third crash in a row stops, and offers a fresh start', async () => {
    await endPage(window, 'kill')
    await answer('The window keeps crashing', 'Start afresh')
    await expect.poll(() => inPage(window, 'document.title')).toBe('New session — shop — Loom')
    await expect.poll(() => inPage(window, PANES)).toBe('sidebar,main,panel')
  })

  await test.step('a page that hangs is offered a reload', async () => {
    await inPage(window, 'setTimeout(() => { for (;;); })')
    // Chromium takes many seconds to say so itself.
    await window.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]!.emit('unresponsive'))
    const loaded = window.app.evaluate(
      ({ BrowserWindow }) =>
        new Promise<void>((resolve) =>
          BrowserWindow.getAllWindows()[0]!.webContents.once('did-finish-load', () => resolve()),
        ),
    )
    await answer('The window is not responding', 'Reload')
    await loaded
    await expect.poll(() => inPage(window, PANES)).toBe('sidebar,main,panel')
  })
})

test('in a browser, the welcome screen’s palette sets a theme that is there before the page’s code', async ({
  loom,
}) => {
  loom.configure()
  const { page, dialog } = await loom.browse((await loom.serve(['--port', '0'])).url)
  await expect(page.getByRole('button', { name: /^Open a folder/ })).toBeVisible()
  await page.keyboard.press('ControlOrMeta+Shift+P')
  await expect(dialog.getByRole('option', { name: 'Open a folder' })).toBeVisible()
  await expect(dialog.getByRole('option', { name: /Zoom|New session/ })).toHaveCount(0)
  await dialog.getByRole('option', { name: 'Theme: Dark' }).click()
  await page.route('**/assets/index-*.js', (route) =>
    route.fulfill({ contentType: 'text/javascript', body: '' }),
  )
  await page.reload()
  await expect(page.locator('#root')).toBeEmpty()
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(23, 24, 28)')
  loom.expectsFailedRequests = true
})
