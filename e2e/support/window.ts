import { type ElectronApplication, expect, type Locator, type Page } from 'playwright/test'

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

  async send(text: string): Promise<void> {
    await this.composer.fill(text)
    await this.composer.press('Enter')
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

  async pickFolder(path: string): Promise<void> {
    await this.app.evaluate(({ dialog }, folder) => {
      dialog.showOpenDialog = () => Promise.resolve({ canceled: false, filePaths: [folder] })
    }, path)
    await this.page.getByText(/^Open a folder…?$/).click()
  }
}
