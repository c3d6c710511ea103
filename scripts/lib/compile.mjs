import { copyFileSync, cpSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join, resolve } from 'node:path'
import { cached } from './cache.mjs'
import { readJson } from './paths.mjs'
import { Failure, say } from './report.mjs'
import { npm, runOrFail } from './run.mjs'

/** @typedef {import('./addons.cjs').Addon} Addon */

/** @type {Partial<Record<NodeJS.Platform, string>>} */
const COMPILER = {
  darwin: 'the Xcode command line tools (xcode-select --install)',
  win32: 'Python 3 and the C++ workload of the Visual Studio Build Tools',
}

/** SQLite's makers recommend this level, which compiles much sooner than the package's own. */
const QUICK = process.platform === 'win32' ? {} : { CFLAGS: `-Os ${process.env.CFLAGS ?? ''}` }

/**
 * Puts the compiled addon in its package, from the cache where it is there.
 * @param {Addon} addon
 * @returns {Promise<void>}
 */
export async function ensureAddon(addon) {
  const { name, folder, file } = addon
  const target = join(folder, file)
  if (existsSync(target)) return

  /** @type {{ version: string }} */
  const { version } = readJson(join(folder, 'package.json'))
  const entry = `${name}-${version}-${process.platform}-${process.arch}.node`
  const compiled = await cached(entry, (scratch) => compile(addon, scratch))
  // Another Loom may be starting, and must not load half a file.
  const partial = `${target}.${process.pid}`
  try {
    mkdirSync(dirname(target), { recursive: true })
    copyFileSync(compiled, partial)
    renameSync(partial, target)
  } catch (cause) {
    const why = cause instanceof Error ? cause.message : String(cause)
    throw new Failure(
      `Could not finish ${name}: ${why}. Run "loom --version" once as the user who installed Loom.`,
    )
  }
}

/**
 * @param {Addon} addon
 * @param {string} scratch
 * @returns {Promise<string>}
 */
async function compile({ name, folder, file, script, news, adapt }, scratch) {
  say(news)
  cpSync(folder, scratch, { recursive: true })
  const addonApi = createRequire(join(folder, 'package.json')).resolve('node-addon-api')
  cpSync(dirname(addonApi), join(scratch, 'node_modules/node-addon-api'), { recursive: true })
  const gyp = join(scratch, 'binding.gyp')
  if (adapt) writeFileSync(gyp, adapt(readFileSync(gyp, 'utf8')))

  // With the headers of the running Node, node-gyp has nothing to download.
  const prefix = resolve(process.execPath, '../..')
  const headers = existsSync(join(prefix, 'include/node/node_api.h')) ? { npm_config_nodedir: prefix } : {}
  await runOrFail(
    `Could not compile ${name}. That needs npm and ${COMPILER[process.platform] ?? 'g++, make and Python 3'}.`,
    npm('run', script, '--prefix', scratch),
    { cwd: scratch, capture: true, env: { JOBS: 'max', ...headers, ...QUICK } },
  )
  return join(scratch, file)
}
