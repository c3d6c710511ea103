/** The entry that src-main/start/load.ts becomes. Node itself loads it, and it loads the rest. */
const LOADER = 'load'

const PACKAGE_IMPORT = /\bimport\((?="[^".])/g
const GETTER =
  /^Object\.defineProperty\(exports, "([\w$]+)", \{\s+enumerable: true,\s+get: function\(\) \{\s+return ([\w$]+);\s+\}\s+\}\);$/gm
const ASSIGNED =
  /(?<![\w$.])(?<!^(?:var|let|const) )[\w$]+(?= (?:[-+*/%^|&?]{0,2}|<<|>>>?)= |\+\+|--)|(?<=\+\+|--)[\w$]+/gm
const DESTRUCTURED = /^\s*\(?[[{].*[\]}] = /gm

/**
 * Each use of another chunk's function would call a getter first. Only a variable that changes needs one.
 * @param {string} code
 * @returns {string}
 */
export function withPlainExports(code) {
  const destructured = code
    .match(DESTRUCTURED)
    ?.join()
    .split(/[^\w$]+/)
  const changing = new Set([...(code.match(ASSIGNED) ?? []), ...(destructured ?? [])])
  return code.replace(GETTER, (getter, /** @type {string} */ name, /** @type {string} */ local) =>
    changing.has(local) ? getter : `exports.${name} = ${local};`,
  )
}

/**
 * Gives each entry a file of a fixed name, which starts it through the code cache.
 * @returns {import('vite').Plugin}
 */
export function cachedEntries() {
  return {
    name: 'cached-entries',
    generateBundle(_options, bundle) {
      /** @type {(fileName: string, source: string) => string} */
      const emit = (fileName, source) => this.emitFile({ type: 'asset', fileName, source })
      const chunks = Object.values(bundle).filter((file) => file.type === 'chunk')
      for (const chunk of chunks)
        chunk.code = withPlainExports(chunk.code).replace(PACKAGE_IMPORT, 'importPackage(')
      const entries = chunks.filter(({ isEntry }) => isEntry)
      const loader = entries.find(({ name }) => name === LOADER)
      for (const { name, fileName } of entries.filter((entry) => entry !== loader)) {
        const start = `require('./${loader?.fileName}').load('${name}', './${fileName}')\n`
        emit(`${name}.js`, name === 'cli' ? `#!/usr/bin/env node\n${start}` : start)
      }
      emit('package.json', '{ "type": "commonjs" }\n')
    },
  }
}
