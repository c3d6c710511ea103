/** The entry that src-main/start/load.ts becomes. Node itself loads it, and it loads the rest. */
const LOADER = 'load'

/**
 * Gives each entry a file of a fixed name, which starts it through the code cache.
 * @returns {import('vite').Plugin}
 */
export function cachedEntries() {
  return {
    name: 'cached-entries',
    renderChunk: (code) => code.replace(/\bimport\((?="[^".])/g, 'importPackage('),
    generateBundle(_options, bundle) {
      /** @type {(fileName: string, source: string) => string} */
      const emit = (fileName, source) => this.emitFile({ type: 'asset', fileName, source })
      const entries = Object.values(bundle).flatMap((file) =>
        file.type === 'chunk' && file.isEntry ? file : [],
      )
      const loader = entries.find(({ name }) => name === LOADER)
      for (const { name, fileName } of entries.filter((entry) => entry !== loader)) {
        const start = `require('./${loader?.fileName}').load('${name}', './${fileName}')\n`
        emit(`${name}.js`, name === 'cli' ? `#!/usr/bin/env node\n${start}` : start)
      }
      emit('package.json', '{ "type": "commonjs" }\n')
    },
  }
}
