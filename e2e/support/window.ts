import { type ElectronApplication, expect, type JSHandle, type Locator, type Page } from 'playwright/test'

/** Loom's window, as a user finds things in it. */
export class LoomWindow {
  readonly app: ElectronApplication
  readonly page: Page
  readonly composer: Locator
  readonly conversation: Locator
  readonly dialog: Locator
  readonly changes: Locator

  constructor(app: ElectronApplication, page: Page) {
    this.app = app
    this.page = page
    this.composer = page.getByRole('textbox', { name: 'Message' })
    this.conversation = page.getByRole('region', { name: 'Conversation' })
    this.dialog = page.getByRole('dialog')
    this.changes = page.getByRole('region', { name: 'Changes' })
  }

  button(name: string): Locator {
    return this.page.getByRole('button', { name, exact: true })
  }

  field(name: string): Locator {
    return this.page.getByLabel(name, { exact: true })
  }

  radio(name: string): Locator {
    return this.page.getByRole('radio', { name, exact: true })
  }

  card(title: string | RegExp): Locator {
    return this.conversation.getByRole('group', { name: title })
  }

  /** Unfolds a finished call's card. */
  async unfold(title: string | RegExp): Promise<Locator> {
    const card = this.card(title)
    await card.getByRole('button', { expanded: false }).click()
    return card
  }

  async openPermissions(): Promise<void> {
    await this.button('Settings').click()
    await this.button('Permissions').click()
  }

  /** As when the user comes back from another program. */
  async refocus(): Promise<void> {
    await this.page.evaluate(() => dispatchEvent(new Event('focus')))
  }

  /** From now on, links are noted here and no browser starts. */
  noteOpenedLinks(): Promise<JSHandle<string[]>> {
    return this.app.evaluateHandle(({ shell }) => {
      const urls: string[] = []
      shell.openExternal = async (url) => void urls.push(url)
      return urls
    })
  }

  async send(text: string): Promise<void> {
    await this.composer.fill(text)
    await this.composer.press('Enter')
  }

  /** Types in the focused editor, and presses a key before the page has had a turn, as on a busy machine. */
  async typeThenPress(
    text: string,
    key: { key: string; ctrlKey?: boolean; metaKey?: boolean },
  ): Promise<void> {
    await this.page.evaluate((init) => {
      const editor = document.activeElement as Element & { editContext: EventTarget }
      const press = () =>
        editor.dispatchEvent(new KeyboardEvent('keydown', { ...init, bubbles: true, cancelable: true }))
      editor.editContext.addEventListener('textupdate', press, { once: true })
    }, key)
    await this.page.keyboard.insertText(text)
  }

  /** Waits until the turn has ended, with this text in the conversation. */
  async finished(text = 'All done.'): Promise<void> {
    await expect(this.conversation).toContainText(text)
    await expect(this.button('Stop')).toBeHidden()
  }

  /** Waits until an approval that shows this text can be given. */
  async asked(text: string): Promise<void> {
    await expect(this.dialog).toContainText(text)
    await expect(this.dialog.getByRole('button', { name: /^Approve/ })).toBeEnabled()
  }

  async resize(width: number, height: number): Promise<void> {
    await this.app.evaluate(
      ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0]?.setSize(size.width, size.height),
      { width, height },
    )
    await expect.poll(() => this.page.evaluate(() => innerWidth)).toBeLessThanOrEqual(width)
  }

  /** From now on, time passes in the page only when a test lets it. */
  async stopClock(): Promise<void> {
    await this.page.clock.install({ time: 0 })
    await this.page.clock.pauseAt(3_600_000)
  }

  /** Lets a stopped clock run frame by frame, until this has just appeared, or gone. */
  async runUntil(locator: Locator, { visible = true } = {}): Promise<void> {
    await expect.poll(() => this.page.clock.runFor(16).then(() => locator.isVisible())).toBe(visible)
  }

  /** Opens a menu by its button, and chooses the item whose name starts so. */
  async choose(button: Locator, item: string): Promise<void> {
    await button.click()
    await this.page.getByRole('menuitem', { name: new RegExp(`^${item}`) }).click()
  }

  /** From now on, downloads go to this folder without a dialog. */
  async saveTo(folder: string): Promise<void> {
    await this.app.evaluate(({ session }, to) => {
      session.defaultSession.on('will-download', (_, item) => item.setSavePath(`${to}/${item.getFilename()}`))
    }, folder)
  }

  /** From now on, the system's dialog answers with this file or folder. */
  async willPick(path: string): Promise<void> {
    await this.app.evaluate(({ dialog }, picked) => {
      dialog.showOpenDialog = () => Promise.resolve({ canceled: false, filePaths: [picked] })
    }, path)
  }

  /** Drops a file or a folder on the window, as a file manager does. */
  async drop(path: string): Promise<void> {
    const session = await this.page.context().newCDPSession(this.page)
    const data = { items: [], files: [path], dragOperationsMask: 1 }
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
      await session.send('Input.dispatchDragEvent', { type, x: 500, y: 300, data })
    await session.detach()
  }

  async pickFolder(path: string): Promise<void> {
    await this.willPick(path)
    await this.page.getByText(/^Open a folder…?$/).click()
  }
}
