import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { inModules, root } from './paths.mjs'
import { say } from './report.mjs'
import { run } from './run.mjs'

/** @type {Partial<Record<NodeJS.Platform, string>>} */
const EXECUTABLE = { darwin: 'Electron.app/Contents/MacOS/Electron', win32: 'electron.exe' }

/** Terminals inside other Electron apps may set this, and it would turn Electron into plain Node. */
export const ELECTRON_ENV = { ELECTRON_RUN_AS_NODE: undefined }

/**
 * Finds the official Electron, and downloads it on first use.
 * @returns {Promise<{ path: string } | { problem: string }>}
 */
export async function officialElectron() {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH
  const path = resolve(override || inModules('electron/dist'), EXECUTABLE[process.platform] ?? 'electron')
  if (override) {
    return existsSync(path)
      ? { path }
      : { problem: `ELECTRON_OVERRIDE_DIST_PATH is set, but ${path} is missing.` }
  }
  // The installer writes path.txt last, so a download that was cut off does not count.
  if (existsSync(path) && existsSync(inModules('electron/path.txt'))) return { path }

  say('Downloading Electron…')
  const installer = join(root, 'scripts/download-electron.mjs')
  const { code, output } = await run([process.execPath, installer], { capture: true })
  if (code === 0) return { path }
  const cause = /^\w*Error\b.*?: (.+)/m.exec(output)?.[1] ?? (output.trim() || `exit code ${code}`)
  return {
    problem: `Electron could not be downloaded (${cause}). Check the connection, or set HTTPS_PROXY or ELECTRON_MIRROR.`,
  }
}
