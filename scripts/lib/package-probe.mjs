// Runs on a packaged app's binary, and uses each native part from the app's own folder. Any failure ends it.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'

const need = createRequire(join(String(process.argv[2]), 'package.json'))

/**
 * @template Module
 * @param {string} name
 * @returns {Promise<Module>}
 */
function load(name) {
  return /** @type {Promise<Module>} */ (import(pathToFileURL(need.resolve(name)).href))
}

/** @type {{ default: typeof import('better-sqlite3') }} */
const { default: Database } = await load('better-sqlite3')
new Database(':memory:').exec('create virtual table words using fts5(text)').close()

/** @type {typeof import('@napi-rs/canvas')} */
const { createCanvas } = await load('@napi-rs/canvas')
assert.ok(createCanvas(1, 1).toBuffer('image/png').length > 0)

// Loading is enough. Using it could ask for a password.
await load('@napi-rs/keyring')

/** @type {typeof import('@vscode/ripgrep')} */
const { rgPath } = await load('@vscode/ripgrep')
execFileSync(rgPath, ['--version'])

/** @type {typeof import('node-pty')} */
const { spawn } = await load('node-pty')
// On Windows, a terminal keeps the process alive after its program has ended.
spawn(rgPath, ['--version'], {}).onExit(({ exitCode }) => process.exit(exitCode))
