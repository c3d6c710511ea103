import type { LoadHook, ResolveHook } from 'node:module'
import type { Require, Site } from './protocol'

export interface Sources {
  resolve: ResolveHook
  load: LoadHook
  /** Makes `require` read the package's files as `load` does. */
  teachRequire(): void
}

interface CommonModule {
  filename?: string
  _compile(code: string, file: string): void
}

/** What `require` is made of. Node 20 has no other way to extend it. */
interface Internals {
  _extensions: Record<'.js' | '.ts', (module: CommonModule, file: string) => void>
  _resolveFilename(specifier: string, parent: CommonModule | undefined, ...rest: unknown[]): string
}

/**
 * Runs in the child, and uses nothing outside itself. A package's own files are read by what they hold, whatever a
 * package.json in or above the package says. Its dependencies are left to Node.
 */
export function sourcesOf(need: Require, { packageDir, sucrase }: Site): Sources {
  const { existsSync, readFileSync, statSync } = need('node:fs')
  const { dirname, isAbsolute, join, sep } = need('node:path')
  const { fileURLToPath } = need('node:url')
  const isOwn = (file: string): boolean => !/[\\/]node_modules[\\/]/.test(file.replace(packageDir, ''))
  const fileOf = (url = ''): string => (url.startsWith('file:') ? fileURLToPath(url) : '')
  const ownFile = (url?: string): string => (isOwn(fileOf(url)) ? fileOf(url) : '')

  /**
   * What lies around a package was neither reviewed nor trusted, and is not in a task's copy. A link in the package,
   * or an absolute path, may lead there on purpose.
   */
  function requireInside(specifier: string, parent: string, found: string): void {
    const isInside = (path: string): boolean => path.startsWith(packageDir + sep)
    if (!isInside(parent) || !isAbsolute(found) || isInside(found)) return
    if (isAbsolute(specifier) || specifier.startsWith('file:')) return
    const isRelative = specifier.startsWith('.')
    const linked = join(packageDir, 'node_modules', /^(@[^/]+\/)?[^/]+/.exec(specifier)?.[0] ?? '')
    if (isRelative ? isInside(join(dirname(parent), specifier)) : existsSync(linked)) return
    const message = `Cannot find module '${specifier}' in the package, and a tool imports nothing from around it`
    throw Object.assign(new Error(message), { code: 'MODULE_NOT_FOUND' })
  }

  // TypeScript's authors write "./_a" or "./_a.js" for _a.ts.
  function completed(specifier: string, parentUrl?: string): string {
    if (!specifier.startsWith('.') || !ownFile(parentUrl)) return specifier
    const endings = ['', '.ts', '.js', '.mjs', '/index.ts', '/index.js']
    const isFile = (url: URL): boolean => existsSync(url) && statSync(url).isFile()
    const spellings = [...endings.map((ending) => specifier + ending), specifier.replace(/js$/, 'ts')]
    return spellings.find((each) => isFile(new URL(each, parentUrl))) ?? specifier
  }

  function read(file: string, transforms: 'imports'[] = []): string {
    const bytes = readFileSync(file)
    if (bytes[0] === 0xfe && bytes[1] === 0xff) bytes.swap16()
    const text = bytes.toString(bytes[0] === 0xff ? 'utf16le' : 'utf8').replace(/^\ufeff/, '')
    const all = [...transforms, ...(/\.[cm]?ts$/.test(file) ? ['typescript' as const] : [])]
    if (all.length === 0) return text
    const { transform } = need(sucrase) as typeof import('sucrase')
    const options = { filePath: file, disableESTransforms: true, preserveDynamicImport: true }
    return transform(text, { ...options, transforms: all }).code
  }

  function isCommonJs(code: string): boolean {
    try {
      need('node:vm').compileFunction(code, ['exports', 'require', 'module'])
      return true
    } catch {
      // If it is no module either, importing it says what is wrong.
      return false
    }
  }

  return {
    async resolve(specifier, context, next) {
      const found = await next(completed(specifier, context.parentURL), context)
      requireInside(specifier, fileOf(context.parentURL), fileOf(found.url))
      return found
    },
    load(url, context, next) {
      const file = ownFile(url)
      if (!/\.(json|m?[jt]s)$/.test(file)) return next(url, context)
      const code = read(file)
      if (file.endsWith('.json'))
        return {
          format: 'module',
          source: `export default JSON.parse(${JSON.stringify(code)})`,
          shortCircuit: true,
        }
      if (!/\.m[jt]s$/.test(file) && isCommonJs(code)) return { format: 'commonjs', shortCircuit: true }
      return { format: 'module', source: code, shortCircuit: true }
    },
    teachRequire() {
      const internals = need('node:module') as unknown as Internals
      const { _extensions: loaders, _resolveFilename: find } = internals
      internals._resolveFilename = (specifier, parent, ...rest) => {
        const found = find.call(internals, specifier, parent, ...rest)
        requireInside(specifier, parent?.filename ?? '', found)
        return found
      }
      const usual = loaders['.js']
      loaders['.js'] = loaders['.ts'] = (module, file) => {
        if (!isOwn(file)) return usual(module, file)
        const code = read(file)
        module._compile(isCommonJs(code) ? code : read(file, ['imports']), file)
      }
    },
  }
}
