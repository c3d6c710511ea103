// Writes src-main/runner/packages.json: node scripts/pin-runner.mjs VERSION, a version of node-llama-cpp.
import { createHash } from 'node:crypto'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { readJson, root } from './lib/paths.mjs'
import { npm, runOrFail } from './lib/run.mjs'

/** @typedef {Record<string, { version: string, integrity: string, dependencies?: object }>} Lock */

const BINARIES = {
  'darwin-arm64': 'mac-arm64-metal',
  'darwin-x64': 'mac-x64',
  'linux-arm64': 'linux-arm64',
  'linux-x64': 'linux-x64',
  'linux-x64-vulkan': 'linux-x64-vulkan',
  'win32-arm64': 'win-arm64',
  'win32-x64': 'win-x64',
  'win32-x64-vulkan': 'win-x64-vulkan',
}
// Only the library's command line and its builds from source load these.
const UNUSED = ['cmake-js', 'node-addon-api', 'yargs']

/**
 * @param {string} version
 * @returns {Promise<Lock>}
 */
async function resolveTree(version) {
  const cwd = mkdtempSync(join(tmpdir(), 'loom-pin-'))
  try {
    writeFileSync(join(cwd, 'package.json'), '{}')
    const install = npm('install', '--package-lock-only', '--ignore-scripts', `node-llama-cpp@${version}`)
    await runOrFail(`npm could not resolve node-llama-cpp ${version}.`, install, { cwd, capture: true })
    return /** @type {{ packages: Lock }} */ (readJson(join(cwd, 'package-lock.json'))).packages
  } finally {
    rmSync(cwd, { recursive: true, force: true })
  }
}

/**
 * The folders of a package and of all that it needs, found as Node would find them.
 * @param {Lock} lock
 * @param {string} path
 * @param {Set<string>} found
 * @returns {Set<string>}
 */
function withDependencies(lock, path, found = new Set()) {
  if (found.has(path)) return found
  found.add(path)
  const owners = path.split('/node_modules/').map((_, index, all) => all.slice(0, index + 1))
  const folders = [...owners.map((names) => `${names.join('/node_modules/')}/`).reverse(), '']
  for (const name of Object.keys(lock[path]?.dependencies ?? {}).filter((name) => !UNUSED.includes(name))) {
    const nearest = folders.map((folder) => `${folder}node_modules/${name}`).find((each) => each in lock)
    if (!nearest) throw new Error(`${path} needs ${name}, which npm did not resolve.`)
    withDependencies(lock, nearest, found)
  }
  return found
}

/**
 * Fetches the package, since the registry does not tell its size.
 * @param {Lock} lock
 * @param {string} path
 */
async function pin(lock, path) {
  if (!lock[path]) throw new Error(`The registry lacks ${path} in this version. Choose another version.`)
  const { version, integrity } = lock[path]
  const name = path.replace(/^.*node_modules\//, '')
  const response = await fetch(`${registry}/${name}/-/${name.replace(/^@.*\//, '')}-${version}.tgz`)
  const bytes = Buffer.from(await response.arrayBuffer())
  if (integrity !== `sha512-${createHash('sha512').update(bytes).digest('base64')}`) {
    throw new Error(`${name} ${version} does not match its hash (status ${response.status}).`)
  }
  return { path, version, integrity, bytes: bytes.length }
}

const [version] = process.argv.slice(2)
if (!version) throw new Error('Name a version of node-llama-cpp: node scripts/pin-runner.mjs VERSION')
const setting = await runOrFail('npm has no registry.', npm('config', 'get', 'registry'), { capture: true })
const registry = setting.trim().replace(/\/+$/, '')
const lock = await resolveTree(version)

/** @type {Record<string, object>} */
const binaries = {}
for (const [platform, name] of Object.entries(BINARIES)) {
  binaries[platform] = await pin(lock, `node_modules/@node-llama-cpp/${name}`)
}
const common = []
for (const path of [...withDependencies(lock, 'node_modules/node-llama-cpp')].sort()) {
  common.push(await pin(lock, path))
}
const list = JSON.stringify({ version, binaries, common }, null, 2)
writeFileSync(join(root, 'src-main/runner/packages.json'), `${list}\n`)
