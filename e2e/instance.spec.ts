import { execFile } from 'node:child_process'
import { readlinkSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import Database from 'better-sqlite3'
import { gate } from './model-server/gate'
import { APP, BUILD, expect, test } from './support/loom'

const run = promisify(execFile)
const ELECTRON = process.env.LOOM_TEST_ELECTRON ?? ''
const ELECTRON_OVERRIDE_DIST_PATH = ELECTRON.replace(/[\\/](Electron\.app.*|electron(\.exe)?)$/, '')

test('"loom ." starts the app once, and from then on opens folders in it and loses nothing', async ({
  loom,
}) => {
  const other = join(loom.userHome, 'Übung 日本')
  loom.write(join(other, 'a.txt'), '')
  loom.configure()
  const env = { ...loom.environment(), ELECTRON_OVERRIDE_DIST_PATH }
  const loomIn = (cwd: string, ...args: string[]) =>
    run(process.execPath, [join(BUILD, 'main/cli.js'), ...args], { cwd, env })
  const holder = () => Number(readlinkSync(join(loom.home, 'window/SingletonLock')).split('-').at(-1))

  await test.step('of two starts at once, one stays, and both give the terminal back', async () => {
    try {
      await Promise.all([loomIn(loom.workspace, '.'), loomIn(other, '.')])
      const database = loom.closeLater(new Database(join(loom.home, 'state.db')))
      const opened = database.prepare('SELECT path FROM workspaces ORDER BY path').pluck()
      await expect.poll(() => opened.all()).toEqual([loom.workspace, other])
    } finally {
      process.kill(holder(), 'SIGKILL')
    }
  })

  const window = await loom.launch(loom.workspace)
  const first = await window.app.evaluate(() => process.pid)
  expect(holder(), 'the lock of the killed app is taken over').toBe(first)
  const isIn = (name: string) =>
    expect(window.page.locator(`[aria-label="Workspace: ${name}"]`)).toBeVisible()
  const dropOnDock = (folder: string) =>
    window.app.evaluate(({ app }, path) => app.emit('open-file', { preventDefault() {} }, path), folder)

  await test.step('a turn, a draft and a half-filled dialog last through it', async () => {
    const reply = gate()
    loom.model.script({ text: 'All done.', hold: reply.held })
    await window.send('Take your time')
    await expect(window.button('Stop')).toBeVisible()
    await window.composer.fill('Half a thought')
    await window.button('Settings').click()
    await window.button('Edit local').click()
    await window.field('Model ID').fill('half-typed')
    await window.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]?.hide())

    await loomIn(loom.workspace, '../Übung 日本')
    await isIn('Übung 日本')
    const visible = await window.app.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows().map((each) => each.isVisible()),
    )
    expect(visible).toEqual([true])
    await expect(window.field('Model ID')).toHaveValue('half-typed')
    await window.dialog.getByRole('button', { name: 'Close' }).click()

    await dropOnDock(loom.workspace)
    await isIn('shop')
    await expect(window.composer).toHaveValue('Half a thought')
    await expect(window.button('Stop')).toBeVisible()
    reply.open()
    await window.finished()
  })

  await test.step('a missing folder is said, and the second process makes no database', async () => {
    const database = join(loom.home, 'state.db')
    renameSync(database, `${database}.aside`)
    await run(ELECTRON, [APP, '--no-sandbox', 'gone'], { cwd: other, env })
    expect(loom.read(database)).toBeNull()
    renameSync(`${database}.aside`, database)
    await expect(window.page.getByText(`${join(other, 'gone')} does not exist`)).toBeVisible()
    await isIn('shop')
  })

  await test.step('an app without a window, as on macOS, makes one', async () => {
    await window.app.evaluate(({ app, BrowserWindow }) => {
      app.removeAllListeners('window-all-closed').on('window-all-closed', () => {})
      BrowserWindow.getAllWindows()[0]?.destroy()
    })
    const [page] = await Promise.all([window.app.waitForEvent('window'), dropOnDock(other)])
    await expect(page.getByLabel('Workspace: Übung 日本')).toBeVisible()
    expect(holder()).toBe(first)
  })
})
