import { createHash } from 'node:crypto'
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { inModules, outDir, root } from './paths.mjs'
import { say } from './report.mjs'
import { runOrFail } from './run.mjs'

const INPUTS =
  /^(src-.+|resources|processes|package(-lock)?\.json|tsconfig\.base\.json|electron\.vite\.config\.ts)$/
const NOT_BUILT = /\.test\.tsx?$|^testing$|^\./
const STAMP = join(outDir, 'sources.sha256')
/** With this folder, a build keeps its compiled code to itself, and not in each home that it runs on. */
const CODE_CACHE = join(outDir, 'code-cache')

/** @returns {Promise<void>} */
export async function build() {
  say('Building…')
  const sources = hashSources(root)
  rmSync(STAMP, { force: true })
  await runOrFail('The build failed.', [
    process.execPath,
    inModules('electron-vite/bin/electron-vite.js'),
    'build',
    '--logLevel=warn',
  ])
  chmodSync(join(outDir, 'main/cli.js'), 0o755)
  rmSync(CODE_CACHE, { recursive: true, force: true })
  mkdirSync(CODE_CACHE)
  writeFileSync(STAMP, sources)
}

/** @returns {Promise<void>} */
export async function buildIfStale() {
  if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== hashSources(root)) await build()
}

/**
 * Goes by names and content, since file times miss a deleted file and change with every branch switch.
 * @param {string} checkout
 * @returns {string}
 */
export function hashSources(checkout) {
  const hash = createHash('sha256')
  /** @type {(path: string) => void} */
  const add = (path) => {
    const full = join(checkout, path)
    if (!statSync(full).isDirectory()) {
      hash.update(`${path}\0`).update(readFileSync(full))
      return
    }
    for (const name of readdirSync(full).sort()) if (!NOT_BUILT.test(name)) add(join(path, name))
  }
  for (const name of readdirSync(checkout).sort()) if (INPUTS.test(name)) add(name)
  return hash.digest('hex')
}
