import { existsSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { cachedDataVersionTag } from 'node:v8'
import { loomHome } from '../config/home-path'
import { CodeCache } from './code-cache'

/** By then the start is over, and a thread is not told when it ends. */
const SAVE_AFTER_MS = 2000

/** The build turns each `import()` of a package into the last of these, since a cached script cannot have one. */
const WRAPPER = '(function (exports, require, module, __filename, __dirname, importPackage) {'

/** A checkout has a folder for it. Never a temporary one, where a sandboxed command could plant code. */
function cacheFolder(built: string): string {
  const own = join(built, '../code-cache')
  return existsSync(own) ? own : join(loomHome(), 'code-cache')
}

/** Runs an entry of the build, as `require` would, but with the compiled code of earlier runs. */
export function load(name: string, entry: string): void {
  // In each thread, Electron would take a user's .asar file for a folder, and undo could not keep it.
  Object.assign(process, { noAsar: true })
  const built = import.meta.dirname
  const cache = new CodeCache(join(cacheFolder(built), `${name}-${cachedDataVersionTag()}`))
  const requirePackage = createRequire(import.meta.url)
  const chunks = new Map<string, { exports: unknown }>()

  function requireAny(id: string): unknown {
    if (!id.startsWith('./')) return requirePackage(id)
    return (chunks.get(id) ?? run(id)).exports
  }

  function run(id: string): { exports: unknown } {
    const file = join(built, id)
    const { isBehind } = cache
    const script = cache.compile(file, `${WRAPPER}${readFileSync(file, 'utf8')}\n})`)
    if (cache.isBehind && !isBehind) setTimeout(() => cache.save(), SAVE_AFTER_MS).unref()
    const chunk = { exports: {} }
    const body = script.runInThisContext() as (...args: unknown[]) => void
    chunks.set(id, chunk)
    try {
      body(chunk.exports, requireAny, chunk, file, built, (wanted: string) => import(wanted))
    } catch (error) {
      chunks.delete(id)
      throw error
    }
    return chunk
  }

  process.once('exit', () => cache.save())
  run(entry)
}
