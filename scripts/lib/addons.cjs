// CommonJS, like bin/loom.cjs, which loads it at each start.
const { existsSync } = require('node:fs')
const { dirname, join } = require('node:path')

/**
 * @typedef {object} Addon A native module that has to be compiled on some systems.
 * @property {string} name
 * @property {string} folder Wherever the package manager has put it.
 * @property {string} file What is compiled, from its folder. The package prefers that to its own binaries.
 * @property {string} script
 * @property {string} news For the user who waits.
 * @property {(gyp: string) => string} [adapt]
 */

/**
 * @param {string} name
 * @returns {string}
 */
function folderOf(name) {
  return dirname(require.resolve(`${name}/package.json`))
}

/**
 * The binaries that better-sqlite3 ships need Node-API 10, and crash Node 20. There the same functions are marked
 * experimental, so this compiles against those.
 * @returns {Addon}
 */
function sqliteForNode20() {
  return {
    name: 'better-sqlite3',
    folder: folderOf('better-sqlite3'),
    file: 'build/Release/better_sqlite3.node',
    script: 'build-release',
    news: 'Compiling SQLite, since its ready-made build needs Node 22.14. This takes about a minute, once…',
    adapt: (gyp) => gyp.replace("'NAPI_VERSION=10'", "'NAPI_EXPERIMENTAL'"),
  }
}

/**
 * Each start of the command asks this, so it only looks for files.
 * @returns {Addon[]}
 */
function missingAddons() {
  const folder = folderOf('node-pty')
  const hasPrebuiltPty = existsSync(join(folder, 'prebuilds', `${process.platform}-${process.arch}`))
  const pty = { name: 'node-pty', folder, file: 'build/Release/pty.node', script: 'install' }
  return [
    ...(hasPrebuiltPty ? [] : [{ ...pty, news: 'Compiling node-pty…' }]),
    ...(Number(process.versions.napi) < 10 ? [sqliteForNode20()] : []),
  ].filter((addon) => !existsSync(join(addon.folder, addon.file)))
}

module.exports = { missingAddons, sqliteForNode20 }
