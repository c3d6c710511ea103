import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { ensureDebianPackages } from './debian.mjs'
import { isOnPath, npm, runOrFail } from './run.mjs'

/** @type {Partial<Record<NodeJS.Platform, string>>} */
const COMPILER = {
  darwin: 'the Xcode command line tools (xcode-select --install)',
  win32: 'Python 3 and the C++ workload of the Visual Studio Build Tools',
}

/**
 * Runs the script with which a package compiles its native addon.
 * @param {string} name
 * @param {string} folder
 * @param {string} script
 * @returns {Promise<void>}
 */
export async function compileAddon(name, folder, script) {
  await ensureDebianPackages(['g++', 'make', 'python3'].filter((program) => !isOnPath(program)))
  // With the headers of the running Node, node-gyp has nothing to download.
  const prefix = resolve(process.execPath, '../..')
  const headers = existsSync(join(prefix, 'include/node/node_api.h')) ? { npm_config_nodedir: prefix } : {}
  await runOrFail(
    `Could not compile ${name}. That needs ${COMPILER[process.platform] ?? 'g++, make and Python 3'}.`,
    npm('run', script, '--prefix', folder),
    { cwd: folder, capture: true, env: { JOBS: 'max', ...headers } },
  )
}
