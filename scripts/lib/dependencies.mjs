import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { inModules, readJson, root } from './paths.mjs'
import { say } from './report.mjs'
import { npm, runOrFail } from './run.mjs'

/**
 * @typedef {{ version?: string, optional?: boolean, optionalDependencies?: Record<string, string> }} Locked
 * @typedef {{ packages: Record<string, Locked> }} Lockfile
 */

/**
 * Optional packages may be absent, since most are for other platforms.
 * @param {Lockfile} wanted
 * @param {Lockfile} installed
 * @returns {boolean}
 */
export function satisfies(wanted, installed) {
  return Object.entries(wanted.packages).every(([path, { version, optional }]) => {
    const found = installed.packages[path]
    return found ? found.version === version : path === '' || optional === true
  })
}

/** @returns {Promise<void>} */
export async function ensureDependencies() {
  // npm's own record of node_modules, so an install that the user ran counts too.
  const record = inModules('.package-lock.json')
  const hasInstall = existsSync(record)
  if (hasInstall && satisfies(readJson(join(root, 'package-lock.json')), readJson(record))) return

  say('Installing dependencies…')
  // An update in place keeps the native modules that are already compiled.
  const verb = hasInstall ? ['install', '--no-save'] : ['ci']
  await runOrFail(
    'npm could not install the dependencies. Its message is above.',
    // Within `npm install -g` from git, npm passes its own settings down.
    npm(
      ...verb,
      '--global=false',
      '--prefix',
      root,
      '--ignore-scripts',
      '--include=dev',
      '--include=optional',
      '--no-audit',
      '--no-fund',
    ),
    { capture: true },
  )
}
