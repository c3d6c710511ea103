import type { LoadHook, ResolveHook } from 'node:module'
import type { Require, Site } from './protocol'

export interface Sources {
  resolve: ResolveHook
  load: LoadHook
  /** Makes `require` read the package's files as `load` does. */
  teachRequire(): void
}

interface Compiling {
  _compile(code: string, file: string): void
}

/**
 * Runs in the child, and uses nothing outside itself. A package's own files are read by what they hold, whatever a
 * package.json in or above the package says. Its dependencies are left to Node.
 */
export function sourcesOf(need: Require, { packageDir, sucrase }: Site): Sources {
  const { readFileSync, statSync } = need('node:fs')
  const { fileURLToPath } = need('node:url')
  const isOwn = (file: string): boolean => !/[\\/]node_modules[\\/]/.test(file.replace(packageDir, ''))
  const ownFile = (url = ''): string =>
    url.startsWith('file:') && isOwn(fileURLToPath(url)) ? fileURLToPath(url) : ''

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
    // TypeScript's authors write "./_a" or "./_a.js" for _a.ts.
    resolve(specifier, context, next) {
      if (!specifier.startsWith('.') || !ownFile(context.parentURL)) return next(specifier, context)
      const endings = ['', '.ts', '.js', '.mjs', '/index.ts', '/index.js']
      const found = [...endings.map((ending) => specifier + ending), specifier.replace(/js$/, 'ts')].find(
        (each) => {
          try {
            return statSync(new URL(each, context.parentURL)).isFile()
          } catch {
            return false
          }
        },
      )
      return next(found ?? specifier, context)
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
      type Loader = (module: Compiling, file: string) => void
      const loaders = Reflect.get(need('node:module'), '_extensions') as Record<'.js' | '.ts', Loader>
      const usual = loaders['.js']
      loaders['.js'] = loaders['.ts'] = (module, file) => {
        if (!isOwn(file)) return usual(module, file)
        const code = read(file)
        module._compile(isCommonJs(code) ? code : read(file, ['imports']), file)
      }
    },
  }
}
