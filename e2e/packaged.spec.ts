import { execFile } from 'node:child_process'
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { quote } from '@anthropic-ai/sandbox-runtime/dist/utils/shell-quote.js'
import { createCanvas } from '@napi-rs/canvas'
import { readJson, root } from '../scripts/lib/paths.mjs'
import { scriptedServer } from '../src-main/mcp/testing/servers'
import { gguf } from '../src-main/runner/testing/gguf'
import { installStandIn, script } from '../src-main/runner/testing/stand-in'
import { sample } from '../src-main/tools/documents/testing/documents'
import { removeFolder } from '../src-main/testing/remove-folder'
import { expect, type Loom, test } from './support/loom'
import { calling, DONE, read, run } from './support/sample'

const scratch = mkdtempSync(join(tmpdir(), 'loom packaged '))
const app = join(scratch, 'linux-unpacked')
const launcher = join(app, 'resources/bin/loom')
const execute = promisify(execFile)

const TOOL = `export default {
  name: 'unit_price',
  parameters: { type: 'object', properties: { total: { type: 'number' } } },
  effects: [],
  execute: ({ total }: { total: number }): string => \`One costs \${total / 4}, says \${process.execPath}\`,
}`
const COMMAND = [
  'command -v node || echo "no node"',
  'echo "as node: ${ELECTRON_RUN_AS_NODE-unset}"',
  'touch ../outside || echo "walled in"',
].join('; ')

/** An Electron archive with no files in it. */
const ARCHIVE = Buffer.from('\x04\0\0\0\x14\0\0\0\x10\0\0\0\x0c\0\0\0{"files":{}}', 'latin1')

/** A program that runs the given one where the checkout is an empty folder. */
function withoutCheckout(program: string): string {
  const file = join(mkdtempSync(join(scratch, 'start-')), 'start')
  const start = ['bwrap', '--dev-bind', '/', '/', '--tmpfs', root, '--die-with-parent', program]
  writeFileSync(file, `#!/bin/sh\ncd / && exec ${quote(start)} "$@"\n`, { mode: 0o755 })
  return file
}

/** The system's programs, less Node. */
function pathWithoutNode(): string {
  const folder = join(scratch, 'programs')
  mkdirSync(folder)
  for (const name of readdirSync('/usr/bin')) {
    if (!/^(node|nodejs|npm|npx|rg|loom)$/.test(name)) symlinkSync(join('/usr/bin', name), join(folder, name))
  }
  return folder
}

function furnish(loom: Loom): void {
  // With TERM set, Loom asks no login shell for its PATH.
  Object.assign(loom.env, { PATH: pathWithoutNode(), TERM: 'xterm' })
  const {
    command,
    args: [source = '', ...rest],
  } = scriptedServer()
  const server = join(loom.userHome, 'server.mjs')
  loom.write(server, readFileSync(source))
  loom.configure('auto')
  loom.reconfigure({
    permissions: { mode: 'auto', allow: ['mcp__notes__*'] },
    mcp_servers: { notes: { command, args: [server, ...rest] } },
  })
  loom.write(
    join(loom.home, 'processes/prices/process.yaml'),
    'name: prices\npersona: You work out prices.\n',
  )
  loom.write(join(loom.home, 'processes/prices/tools/unit-price.ts'), TOOL)
  loom.write('report.pdf', sample('report.pdf'))
  loom.write('wide.png', createCanvas(4000, 100).toBuffer('image/png'))
  loom.write('sum.py', 'def add_up(items):\n    return sum(items)\n')
  loom.write('build/app.asar', ARCHIVE)
}

// Elsewhere, `npm run package` itself tries the native parts of what it has built.
test.skip(process.platform !== 'linux', 'The test build is for Linux.')

test.beforeAll(async () => {
  test.setTimeout(300_000)
  await execute(process.execPath, [join(root, 'scripts/package.mjs'), '--throwaway', scratch])
})
test.afterAll(() => removeFolder(scratch))

test("the app holds its libraries' licences, and nothing that it does not run", () => {
  const resources = join(app, 'resources')
  const files = readdirSync(join(resources, 'app'), { recursive: true, encoding: 'utf8' })
  expect(readdirSync(join(resources, 'app')).sort()).toEqual(['node_modules', 'out', 'package.json'])
  expect(readdirSync(resources)).toContain('icon.png')
  const foreign = /\.(ts|map|test\.js|c|cc|h|exe|dll|pdb)$|(darwin|win32|musl|arm64)[^/]*(\.node$|\/)/
  expect(files.filter((file) => foreign.test(file.replace(process.arch, '')) && /\.\w+$/.test(file))).toEqual(
    [],
  )

  const { packages } = readJson<{ packages: Record<string, { dev?: boolean }> }>(
    join(root, 'package-lock.json'),
  )
  const nameOf = (path: string) => path.split('node_modules/').at(-1)
  const needed = new Set(Object.keys(packages).flatMap((path) => (packages[path]?.dev ? [] : nameOf(path))))
  const shipped = files.filter((file) => /node_modules\/(@[^/]+\/)?[^@/]+$/.test(file)).map(nameOf)
  expect(shipped).toContain('sucrase')
  expect(shipped.filter((name) => !needed.has(name))).toEqual([])

  expect(files).toEqual(
    expect.arrayContaining(['node_modules/better-sqlite3/LICENSE', 'out/renderer/LICENSES.monaco.txt']),
  )
  const notices = readFileSync(join(resources, 'app/out/renderer/LICENSES.md'), 'utf8')
  for (const name of ['react-dom', 'monaco-editor', '@fontsource-variable/inter'])
    expect(notices).toContain(name)
})

test('the packaged app and its command work with no Node and no checkout', async ({ loom }) => {
  furnish(loom)
  const window = await loom.electron([loom.workspace], withoutCheckout(join(app, 'AppRun')))
  const command = async (program: string, ...args: string[]): Promise<string> =>
    (await execute(withoutCheckout(program), args, { env: loom.environment() })).stdout

  await test.step('one turn uses each part that lies outside the bundle', async () => {
    const steps = [
      run(`${COMMAND}; echo four >> notes.txt; rm build/app.asar`),
      calling('ripgrep_search', { pattern: 'percentOff = 0' }),
      calling('read_file', { path: 'report.pdf', pages: '3,5' }),
      read('wide.png'),
      calling('analyze_code', { path: 'sum.py' }),
      calling('unit_price', { total: 10 }),
      calling('mcp__notes__echo', { text: 'From the server' }),
    ]
    loom.model.script(...steps, DONE)
    await window.send('/process use prices')
    await expect(window.button('Process: prices')).toBeVisible()
    await window.send('Try everything')
    await window.finished()
    expect(results(loom)).toEqual([
      expect.stringMatching(/no node[^]*as node: unset[^]*walled in/),
      expect.stringContaining('src/cart.js'),
      expect.stringMatching(/請求書の合計[^]*This page is a scan/),
      expect.stringContaining('shown at 1568×39'),
      expect.stringContaining('def add_up(items)'),
      `One costs 2.5, says ${join(app, 'loom-app')}`,
      expect.stringContaining('From the server'),
    ])
  })

  await test.step('undo brings back what the command changed, an Electron archive too', async () => {
    expect([loom.read('notes.txt'), loom.read('build/app.asar')]).toEqual(['one\ntwo\nthree\nfour\n', null])
    await window.button('Undo turn 1').click()
    await expect.poll(() => loom.read('notes.txt')).toBe('one\ntwo\nthree\n')
    await expect.poll(() => loom.read('build/app.asar')).toBe(ARCHIVE.toString())
  })

  await test.step("the menu installs an AppImage's command, which finds the window's session", async () => {
    const said = await window.app.evaluate(
      ({ dialog, Menu }) =>
        new Promise<string>((resolve) => {
          dialog.showMessageBox = async (options: object) => {
            resolve(JSON.stringify(options))
            return { response: 0, checkboxChecked: false }
          }
          const items = Menu.getApplicationMenu()?.items.flatMap((menu) => menu.submenu?.items ?? [])
          items?.find(({ label }) => label.startsWith('Install the loom Command'))?.click()
        }),
    )
    expect(said).toContain(`Add ${loom.userHome}/.local/bin to your PATH`)
    expect(
      await command(join(loom.userHome, '.local/bin/loom'), 'sessions', '--search', 'everything'),
    ).toContain('Try everything')
  })

  await test.step('through two links, the command runs a turn of a built-in process', async () => {
    symlinkSync('linux-unpacked/resources/bin/loom', join(scratch, 'first link'))
    const link = join(loom.userHome, 'loom')
    symlinkSync(join(scratch, 'first link'), link)
    loom.model.script(run(COMMAND), calling('mcp__notes__env', {}), DONE)
    const message = ['-p', 'Mind "these" $words', '-w', loom.workspace]
    expect(await command(link, 'cowork', ...message, '--process', 'bug-fix')).toContain('All done.')
    expect(loom.heard('user')).toContain('Mind "these" $words')
    expect(loom.model.requests.at(-1)?.system).toContain('bug-fix')
    const [shell, server] = results(loom)
    expect(shell).toContain('as node: unset')
    expect(server).toContain(loom.userHome)
    expect(server).not.toMatch(/ELECTRON_RUN_AS_NODE|APPIMAGE/)
  })

  await test.step("the runner's process starts on the app's binary", async () => {
    const model = join(loom.userHome, 'tiny.gguf')
    loom.write(model, gguf())
    installStandIn(loom.home)
    script(model, { text: 'From the runner.' })
    loom.configure('auto', { tiny: { provider: 'builtin', model, context_window: 32_768 } })
    expect(await command(launcher, 'cowork', '-p', 'Hello', '-w', loom.workspace)).toContain(
      'From the runner.',
    )
  })

  await test.step('the command opens a folder in the running app', async () => {
    await command(launcher, join(loom.workspace, 'src'))
    await expect(window.page.getByLabel('Workspace: src')).toBeVisible()
  })
})

function results(loom: Loom): string[] {
  const messages = loom.model.requests.at(-1)?.messages ?? []
  return messages.flatMap(({ role, text }) => (role === 'tool' ? text : []))
}
