import { execFileSync, spawnSync } from 'node:child_process'
import { chmodSync, copyFileSync, mkdirSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import type { Configuration } from 'electron-builder'
import picomatch from 'picomatch'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { tempFolder } from '../src-main/testing/temp'
import { dropEmptySecrets, releaseSettings } from './lib/package-settings.mjs'
import { root } from './lib/paths.mjs'

const builder: {
  getConfig(folder: string, file: null, more: Configuration): Promise<Configuration>
  validateConfiguration(config: Configuration, logger: object): Promise<void>
} = createRequire(import.meta.url)('app-builder-lib/out/util/config/config.js')

const text = (path: string) => readFileSync(join(root, path), 'utf8')
const filled = (...names: string[]) => Object.fromEntries(names.map((name) => [name, 'value']))

const workflow: { jobs: { package: { steps: { env?: object }[] } } } = parse(
  text('.github/workflows/release.yml'),
)
const passed = workflow.jobs.package.steps.flatMap(({ env = {} }) => Object.keys(env))
const of = (prefix: string) => filled(...passed.filter((name) => name.startsWith(prefix)))

/** As in the workflow, where a secret that does not exist is empty. */
function released(platform: NodeJS.Platform, secrets: object) {
  const env = { ...Object.fromEntries(passed.map((name) => [name, ''])), ...secrets }
  dropEmptySecrets(env)
  return { ...releaseSettings(platform, env), env }
}

test.each([
  ['darwin', 'no secrets', {}, { mac: { identity: '-', notarize: false, hardenedRuntime: true } }],
  ['darwin', 'a certificate', of('CSC_'), { forceCodeSigning: true, mac: { notarize: false } }],
  ['darwin', 'an Apple ID too', { ...of('CSC_'), ...of('APPLE_') }, { mac: { notarize: true } }],
  ['win32', 'no secrets', {}, { forceCodeSigning: false }],
  ['win32', 'a certificate', of('WIN_'), { forceCodeSigning: true }],
  [
    'win32',
    'Azure',
    of('AZURE_'),
    { forceCodeSigning: true, win: { azureSignOptions: { endpoint: 'value' } } },
  ],
  ['linux', 'nothing set', {}, { linux: { maintainer: 'Loom contributors' } }],
  [
    'linux',
    'a maintainer',
    of('LOOM_'),
    { linux: { maintainer: 'value' }, extraMetadata: { homepage: 'value' } },
  ],
] as const)(
  "a release for %s with %s fits electron-builder's schema",
  async (platform, _, secrets, expected) => {
    const config = await builder.getConfig(root, null, released(platform, secrets).config)
    await builder.validateConfiguration(config, {})
    const electronFuses = { runAsNode: true, enableNodeCliInspectArguments: false }
    expect(config).toMatchObject({ ...expected, npmRebuild: false, electronFuses })
  },
)

test('that check would notice a misspelt option', async () => {
  const config = await builder.getConfig(root, null, { mac: { hardened: true } as object })
  await expect(builder.validateConfiguration(config, {})).rejects.toThrow('configuration.mac')
})

test('electron-builder never sees an empty secret', () => {
  const { env } = released('darwin', { CSC_LINK: ' \n' })
  expect(Object.keys(env).sort()).toEqual(['LOOM_HOMEPAGE', 'LOOM_MAINTAINER'])
})

test.each([
  ['darwin', { ...of('CSC_'), ...filled('APPLE_ID') }, 'Set APPLE_APP_SPECIFIC_PASSWORD, APPLE_TEAM_ID too'],
  ['darwin', of('APPLE_'), 'Set CSC_LINK too'],
  ['win32', { ...of('AZURE_'), AZURE_CLIENT_SECRET: '' }, 'Set AZURE_CLIENT_SECRET too'],
] as const)('half the credentials for %s stop the release', (platform, secrets, message) => {
  expect(() => released(platform, secrets)).toThrow(message)
})

test.each([
  ['darwin', 'arm64', ['prebuilds/darwin-arm64.node', 'prebuilds/darwin-arm64/spawn-helper']],
  ['win32', 'x64', ['prebuilds/win32-x64.node', 'prebuilds/win32-x64/conpty/OpenConsole.exe']],
  ['linux', 'x64', ['prebuilds/linux-x64.node']],
])("an app for %s-%s gets only its own binaries, and never Node 20's SQLite", (platform, arch, own) => {
  const { files }: { files: string[] } = parse(text('electron-builder.yml'))
  const leftOut = files.filter((pattern) => pattern.startsWith('!'))
  const isLeftOut = picomatch(
    leftOut.map((each) => each.slice(1).replace('${platform}-${arch}', `${platform}-${arch}`)),
  )
  const binaries = [
    'better-sqlite3/build/Release/better_sqlite3.node',
    ...['darwin-arm64', 'darwin-x64', 'linux-x64', 'linuxmusl-x64', 'win32-x64'].map(
      (name) => `better-sqlite3/prebuilds/${name}.node`,
    ),
    ...['darwin-arm64', 'darwin-x64'].map((name) => `node-pty/prebuilds/${name}/spawn-helper`),
    ...['win32-arm64', 'win32-x64'].map((name) => `node-pty/prebuilds/${name}/conpty/OpenConsole.exe`),
  ]
  const kept = binaries.filter((path) => !isLeftOut(`node_modules/${path}`))
  expect(kept.map((path) => path.replace(/^[^/]+\//, ''))).toEqual(own)
})

/** A copy of one of our scripts, and a stand-in for the app's binary that prints what it got. */
function laidOut(binary: string, scripts: Record<string, string>, more = {}): string {
  const shown =
    '#!/bin/sh\nprintf "%s\\n" "${ELECTRON_RUN_AS_NODE-}" "${LOOM_APPIMAGE-}${APPIMAGE-}${ARGV0-}" "$@"'
  const programs = { [binary]: shown, ...more }
  const folder = tempFolder(programs)
  for (const name of Object.keys(programs)) chmodSync(join(folder, name), 0o755)
  for (const [to, from] of Object.entries(scripts)) {
    mkdirSync(dirname(join(folder, to)), { recursive: true })
    copyFileSync(join(root, 'resources', from), join(folder, to))
  }
  return folder
}

const lines = (program: string, args: string[], env = {}) =>
  execFileSync(program, args, { env: { PATH: process.env.PATH, ...env }, encoding: 'utf8', stdio: 'pipe' })
    .split('\n')
    .slice(0, -1)

test.each([
  ['My Apps/Loom.app/Contents/MacOS/Loom', 'My Apps/Loom.app/Contents/Resources'],
  ['loom-app/Loom.exe', 'loom-app/resources'],
])('the launcher runs the CLI on %s', (binary, resources) => {
  const folder = laidOut(binary, { [`${resources}/bin/loom`]: 'bin/loom' })
  const cli = join(folder, resources, 'app/out/main/cli.js')
  expect(lines(join(folder, resources, 'bin/loom'), ['a b', '*'])).toEqual(['1', '', cli, 'a b', '*'])
})

test('a launcher that was copied away from the app says what to do', () => {
  const folder = laidOut('other', { 'local/bin/loom': 'bin/loom' })
  const { status, stderr } = spawnSync(join(folder, 'local/bin/loom'), { encoding: 'utf8' })
  expect([status, stderr]).toEqual([1, expect.stringContaining('do not copy it')])
})

test("without user namespaces an AppImage's window loses Chromium's sandbox, and its command gets no such flag", () => {
  const scripts = { AppRun: 'installer/AppRun', 'resources/bin/loom': 'bin/loom' }
  const folder = laidOut('loom-app', scripts, { 'refusing/unshare': '#!/bin/sh\nexit 1' })
  const appRun = join(folder, 'AppRun')
  const PATH = `${join(folder, 'refusing')}:${process.env.PATH}`
  const env = { PATH, APPDIR: folder, APPIMAGE: '/Loom.AppImage', ARGV0: 'Loom' }
  expect(lines(appRun, ['.'], env)).toEqual(['', '/Loom.AppImage', '--no-sandbox', '.'])
  const cli = join(folder, 'resources/app/out/main/cli.js')
  expect(lines(appRun, ['--cli', 'doctor'], env)).toEqual(['1', '/Loom.AppImage', cli, 'doctor'])
  // Unpacked, and started in the terminal of another AppImage.
  expect(lines(appRun, ['--cli'], { APPDIR: '/tmp', APPIMAGE: '/Editor.AppImage' })).toEqual([
    '1',
    appRun,
    cli,
  ])
})
