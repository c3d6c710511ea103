import { copyFileSync, cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { cached } from './cache.mjs'
import { compileAddon } from './compile.mjs'
import { inModules, readJson } from './paths.mjs'
import { say } from './report.mjs'

const ADDON = 'build/Release/better_sqlite3.node'

/**
 * The binaries that better-sqlite3 ships need Node-API 10, and crash Node 20. There the same functions are
 * marked experimental, so this compiles against those. The package prefers the result to its own binaries.
 * @returns {Promise<void>}
 */
export async function ensureSqliteForNode20() {
  const installed = inModules('better-sqlite3')
  const target = join(installed, ADDON)
  if (existsSync(target)) return

  /** @type {{ version: string }} */
  const { version } = readJson(join(installed, 'package.json'))
  const name = `better-sqlite3-${version}-${process.platform}-${process.arch}.node`
  const addon = await cached(name, (scratch) => compile(installed, scratch))
  mkdirSync(dirname(target), { recursive: true })
  copyFileSync(addon, target)
}

/**
 * @param {string} installed
 * @param {string} scratch
 * @returns {Promise<string>}
 */
async function compile(installed, scratch) {
  say('Compiling SQLite, since its ready-made build needs Node 22.14. This takes about two minutes, once…')
  cpSync(installed, scratch, { recursive: true })
  const addonApi = createRequire(join(installed, 'package.json')).resolve('node-addon-api')
  cpSync(dirname(addonApi), join(scratch, 'node_modules/node-addon-api'), { recursive: true })

  const gyp = join(scratch, 'binding.gyp')
  writeFileSync(gyp, readFileSync(gyp, 'utf8').replace("'NAPI_VERSION=10'", "'NAPI_EXPERIMENTAL'"))
  await compileAddon('better-sqlite3', scratch, 'build-release')
  return join(scratch, ADDON)
}
