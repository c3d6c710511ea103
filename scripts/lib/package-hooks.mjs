// electron-builder.yml names these, so they run however electron-builder is started.
import { chmodSync, cpSync, existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { sqliteForNode20 } from './addons.cjs'
import { ensureAddon } from './compile.mjs'
import { outDir } from './paths.mjs'
import { Failure } from './report.mjs'
import { runOrFail } from './run.mjs'

/** @typedef {import('electron-builder').AfterPackContext} Context */

/** From the app's resources. */
const BINARY = { darwin: '../MacOS/Loom', win32: '../Loom.exe', linux: '../loom-app' }

/**
 * @param {Context} context
 * @returns {Promise<void>}
 */
export async function beforePack({ electronPlatformName, arch }) {
  // In a fresh clone, this file loads before anything is installed.
  const { Arch } = await import('electron-builder')
  const [target, host] = [`${electronPlatformName}-${Arch[arch]}`, `${process.platform}-${process.arch}`]
  if (target !== host) {
    throw new Failure(
      `The native modules here are for ${host}. Build the app for ${target} on such a system.`,
    )
  }
  if (!existsSync(join(outDir, 'main/desktop.js')))
    throw new Failure('Loom is not built. Run "npm run build" first.')
}

/**
 * An Electron from `electronDist` comes with an app of its own.
 * @param {Context} context
 * @returns {void}
 */
export function afterExtract({ packager, appOutDir }) {
  if (!packager.config.electronDist) return
  for (const name of ['app', 'default_app.asar'])
    rmSync(join(packager.getResourcesDir(appOutDir), name), { recursive: true, force: true })
}

/**
 * The files are in place, and not yet signed.
 * @param {Context} context
 * @returns {Promise<void>}
 */
export async function afterPack({ packager, appOutDir }) {
  const resources = packager.getResourcesDir(appOutDir)
  const modules = join(resources, 'app/node_modules')
  // node-pty is published with its macOS helper not marked as executable, and an installed app may be read-only.
  const helper = join(modules, `node-pty/prebuilds/${process.platform}-${process.arch}/spawn-helper`)
  if (existsSync(helper)) chmodSync(helper, 0o755)

  // A Mac may refuse to run the app before it is signed.
  if (!packager.config.electronDist || process.platform === 'darwin') return
  // An older Electron has Node 20 inside, which SQLite's own binaries would crash.
  const isOld = await runInApp(resources, ['--print', 'process.versions.napi < 10'])
  if (!isOld.includes('true')) return
  const sqlite = sqliteForNode20()
  await ensureAddon(sqlite)
  cpSync(join(sqlite.folder, sqlite.file), join(modules, sqlite.name, sqlite.file))
}

/**
 * Runs the packaged binary as Node.
 * @param {string} resources
 * @param {string[]} args
 * @returns {Promise<string>}
 */
export function runInApp(resources, args) {
  const binary = join(resources, BINARY[/** @type {keyof typeof BINARY} */ (process.platform)])
  const failure = 'The packaged app does not work, so do not release it. The cause is above.'
  return runOrFail(failure, [binary, ...args], { capture: true, env: { ELECTRON_RUN_AS_NODE: '1' } })
}
