import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'
import type { Plugin } from 'vite'
import { cachedEntries } from './scripts/lib/cached-entries.mjs'
import { inModules, outDir, root } from './scripts/lib/paths.mjs'

const alias = { '@shared': resolve(root, 'src-shared') }

/** Those that each run needs, so that they start from the code cache, and those that `require` cannot load. */
const BUNDLED = [
  ...['@anthropic-ai/sdk', 'commander', 'cross-spawn', 'diff', 'eventsource-parser', 'ipaddr.js'],
  ...['jsonc-parser', 'openai', 'picomatch', 'semver', 'undici', 'yaml', 'zod'],
  ...['@anthropic-ai/sandbox-runtime', 'fuzzysort', 'linkedom', 'marked', 'unbash'],
]

/** Bundling drops the notices that the libraries ask to be kept. */
const license = { fileName: 'LICENSES.md' }

/** Monaco has libraries inside it, which the list of bundled packages does not show. */
const monacoNotices: Plugin = {
  name: 'monaco-notices',
  generateBundle() {
    const source = readFileSync(inModules('monaco-editor/ThirdPartyNotices.txt'))
    this.emitFile({ type: 'asset', fileName: 'LICENSES.monaco.txt', source })
  },
}

export default defineConfig({
  main: {
    resolve: { alias },
    plugins: [cachedEntries()],
    build: {
      target: 'node20',
      outDir: resolve(outDir, 'main'),
      externalizeDeps: { exclude: BUNDLED },
      license,
      rolldownOptions: {
        input: {
          load: resolve(root, 'src-main/start/load.ts'),
          desktop: resolve(root, 'src-main/desktop/main.ts'),
          cli: resolve(root, 'src-main/cli/main.ts'),
          'scan-worker': resolve(root, 'src-main/changelog/scan/worker.ts'),
          'stat-worker': resolve(root, 'src-main/changelog/scan/stat-worker.ts'),
          'tool-worker': resolve(root, 'src-main/tools/offload/worker.ts'),
          'process-worker': resolve(root, 'src-main/processes/parse-worker.ts'),
          'store-worker': resolve(root, 'src-main/store/worker.ts'),
          'engine-worker': resolve(root, 'src-main/desktop/engine-worker.ts'),
        },
        // It cannot work around a cycle within unbash, and would warn at each build.
        experimental: { chunkOptimization: { avoidRedundantChunkLoads: false } },
        output: {
          // Only a script can have its compiled code cached.
          format: 'cjs',
          strict: true,
          // They are half of the text that each start reads and checks.
          comments: { jsdoc: false },
          // One other character makes V8 decode a whole file slowly, and hold it at twice the size.
          minify: { compress: false, mangle: false, codegen: { removeWhitespace: false, asciiOnly: true } },
          entryFileNames: '[name]-[hash].js',
          // Flat, so that import.meta.dirname is the same folder in every chunk.
          chunkFileNames: '[name]-[hash].js',
        },
      },
    },
  },
  preload: {
    resolve: { alias },
    build: {
      target: 'node20',
      outDir: resolve(outDir, 'preload'),
      // A sandboxed preload is CommonJS, and can require nothing but Electron.
      externalizeDeps: false,
      rolldownOptions: {
        input: resolve(root, 'src-preload/index.ts'),
        output: { format: 'cjs', entryFileNames: 'index.cjs' },
      },
    },
  },
  renderer: {
    root: resolve(root, 'src-renderer'),
    base: './',
    resolve: { alias },
    plugins: [react(), monacoNotices],
    build: {
      target: 'chrome130',
      outDir: resolve(outDir, 'renderer'),
      minify: true,
      // The content security policy need not allow data: URLs.
      assetsInlineLimit: 0,
      license,
      // Monaco is large, and loads on first use.
      chunkSizeWarningLimit: 5000,
      rolldownOptions: { input: resolve(root, 'src-renderer/index.html') },
    },
  },
})
