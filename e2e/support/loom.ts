import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from 'node:fs'
import type { RequestListener } from 'node:http'
import { homedir, tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { createInterface } from 'node:readline'
import type { PermissionMode } from '@shared/permissions'
import Database from 'better-sqlite3'
import { _electron, type ElectronApplication, expect } from 'playwright/test'
import { parse, stringify } from 'yaml'
import { removeFolder } from '../../src-main/testing/remove-folder'
import { type ModelServer, startModelServer } from '../model-server'
import { withDisplay } from './display'
import { waitWhenBusy } from './main-process'
import { SAMPLE } from './sample'
import { startSite } from './site'
import { LoomWindow } from './window'

const ROOT = resolve(import.meta.dirname, '../..')
export const BUILD = resolve(ROOT, process.env.LOOM_OUT_DIR ?? 'out')
export const APP = process.env.LOOM_OUT_DIR ? join(BUILD, 'main/desktop.js') : ROOT
export const SWITCHES = [
  ...(process.env.LOOM_TEST_JS_FLAGS ? [`--js-flags=${process.env.LOOM_TEST_JS_FLAGS}`] : []),
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  // Xvfb has no graphics card, and looking for one costs each start a process.
  ...(process.env.LOOM_TEST_XVFB ? ['--disable-gpu'] : []),
]

/** One user's computer: a home folder with a project in it, and a model server. */
export class Loom {
  readonly userHome = realpathSync.native(mkdtempSync(join(tmpdir(), 'loom-window-')))
  readonly workspace = join(this.userHome, 'shop')
  readonly home = join(this.userHome, '.loom')
  readonly configPath = join(this.home, 'config.yaml')
  readonly model: ModelServer
  /** Any that are left when the test ends fail it. */
  readonly consoleErrors: string[] = []
  /** The browser logs each failed request, also one that ends after the test's last step. */
  expectsFailedRequests = false
  /** Variables for whatever is started from now on. */
  readonly env: Record<string, string> = {}
  private readonly apps = new Set<ElectronApplication>()
  private readonly commands: ChildProcess[] = []
  private readonly servers: { close(): void }[] = []

  constructor(model: ModelServer) {
    this.model = model
    mkdirSync(this.home, { mode: 0o700 })
    for (const [path, text] of Object.entries(SAMPLE)) this.write(path, text)
  }

  /** The text of a file in the workspace, or null if there is none. */
  read(path: string): string | null {
    const file = resolve(this.workspace, path)
    return existsSync(file) ? readFileSync(file, 'utf8') : null
  }

  write(path: string, content: string | Uint8Array): void {
    const file = resolve(this.workspace, path)
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, content)
  }

  configure(mode: PermissionMode = 'ask', models: object = { local: this.model.config('chat') }): void {
    this.write(this.configPath, stringify({ models, permissions: { mode } }))
  }

  /** Adds to the config, or replaces these sections of it. */
  reconfigure(sections: object): void {
    this.write(this.configPath, stringify({ ...parse(this.read(this.configPath) ?? ''), ...sections }))
  }

  /** Starts a web server for this test, and gives its address. */
  async site(listener: RequestListener): Promise<string> {
    return this.closeLater(await startSite(listener)).url
  }

  closeLater<Server extends { close(): void }>(server: Server): Server {
    this.servers.push(server)
    return server
  }

  sql(statements: string): void {
    new Database(join(this.home, 'state.db')).exec(statements).close()
  }

  /** All that the model was sent in its latest request, or one role's share of it. */
  heard(role?: 'user' | 'tool'): string {
    const messages = this.model.requests.at(-1)?.messages ?? []
    return messages.flatMap((message) => (!role || message.role === role ? message.text : [])).join('\n')
  }

  /** Opens the app in the workspace, with a model set up. */
  async open(mode?: PermissionMode): Promise<LoomWindow> {
    this.configure(mode)
    return this.launch(this.workspace)
  }

  launch(folder?: string): Promise<LoomWindow> {
    return this.electron(folder ? [APP, folder] : [APP])
  }

  async browse(url: string): Promise<LoomWindow> {
    const window = await this.electron([join(import.meta.dirname, 'browser')])
    await window.page.waitForLoadState()
    await window.page.goto(url)
    return window
  }

  cli(args: string[], env: object = {}) {
    const command = spawn(process.execPath, [join(BUILD, 'main/cli.js'), ...args], {
      env: { ...this.environment(), ...env },
      stdio: ['ignore', 'pipe', 'inherit'],
    })
    this.commands.push(command)
    return command
  }

  async serve(
    args: string[],
    token = 'a-token-for-these-tests',
  ): Promise<{ url: string; stop: () => Promise<void> }> {
    const command = this.cli(['serve', ...args], { LOOM_TOKEN: token })
    const [url] = await once(createInterface(command.stdout), 'line')
    return { url, stop: () => end(command) }
  }

  async dispose(): Promise<void> {
    await Promise.all([...this.apps].map((app) => app.close()))
    await Promise.all(this.commands.map(end))
    await this.model.close()
    for (const server of this.servers) server.close()
    await removeFolder(this.userHome)
  }

  environment(): Record<string, string> {
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/_API_KEY$|^(LOOM|OPENAI|ANTHROPIC|OLLAMA)_|^FORCE_COLOR$/.test(name),
    )
    return {
      XAUTHORITY: join(homedir(), '.Xauthority'),
      ...Object.fromEntries(inherited),
      HOME: this.userHome,
      USERPROFILE: this.userHome,
      LOOM_HOME: this.home,
      LOOM_KEY_STORAGE: 'file',
      LOOM_LOCAL_SERVERS: 'none',
      LOOM_KEEP_AWAKE: 'off',
      BROWSER_PROFILE: join(this.userHome, '.browser'),
      ...this.env,
    }
  }

  async electron(args: string[], executablePath = process.env.LOOM_TEST_ELECTRON): Promise<LoomWindow> {
    const app = await _electron.launch({
      executablePath,
      args: [...args, ...SWITCHES],
      env: this.environment(),
    })
    this.apps.add(app)
    app.on('close', () => this.apps.delete(app))
    app
      .context()
      .on('console', (message) => message.type() === 'error' && this.consoleErrors.push(message.text()))
    app.context().on('weberror', (error) => this.consoleErrors.push(String(error.error().stack)))
    return new LoomWindow(waitWhenBusy(app), await app.firstWindow())
  }
}

async function end(command: ChildProcess): Promise<void> {
  if (command.exitCode !== null || command.signalCode !== null) return
  const exited = once(command, 'exit')
  command.kill()
  await exited
}

export const test = withDisplay.extend<{ loom: Loom }>({
  async loom({}, use) {
    const loom = new Loom(await startModelServer())
    await use(loom)
    await loom.dispose()
    const errors = loom.consoleErrors.filter(
      (error) => !(loom.expectsFailedRequests && error.startsWith('Failed to load resource')),
    )
    expect(errors, 'errors in the console').toEqual([])
    expect(loom.model.rejections, 'requests that the model server refused').toEqual([])
  },
})

export { expect }
