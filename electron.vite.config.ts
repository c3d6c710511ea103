import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'
import type { Plugin } from 'vite'
import { inModules, outDir, root } from './scripts/lib/paths.mjs'

const alias = { '@shared': resolve(root, 'src-shared') }

const cliShebang: Plugin = {
  name: 'cli-shebang',
  generateBundle(_options, bundle) {
    const cli = bundle['cli.js']
    if (cli?.type === 'chunk' && !cli.code.startsWith('#!')) cli.code = `#!/usr/bin/env node\n${cli.code}`
  },
}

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
    plugins: [cliShebang],
    build: {
      target: 'node20',
      outDir: resolve(outDir, 'main'),
      rolldownOptions: {
        input: {
          desktop: resolve(root, 'src-main/desktop/main.ts'),
          cli: resolve(root, 'src-main/cli/main.ts'),
          'scan-worker': resolve(root, 'src-main/changelog/scan/worker.ts'),
          'stat-worker': resolve(root, 'src-main/changelog/scan/stat-worker.ts'),
          'tool-worker': resolve(root, 'src-main/tools/offload/worker.ts'),
          'process-worker': resolve(root, 'src-main/processes/parse-worker.ts'),
          'store-worker': resolve(root, 'src-main/store/worker.ts'),
          'engine-worker': resolve(root, 'src-main/desktop/engine-worker.ts'),
        },
        output: {
          format: 'es',
          entryFileNames: '[name].js',
          // In each thread, Electron would take a user's .asar file for a folder, and undo could not keep it.
          intro: ({ isEntry }) => (isEntry ? 'process.noAsar = true;' : ''),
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
      // Minifying drops the notices that the bundled libraries ask to be kept.
      license: { fileName: 'LICENSES.md' },
      // Monaco is large, and loads on first use.
      chunkSizeWarningLimit: 5000,
      rolldownOptions: { input: resolve(root, 'src-renderer/index.html') },
    },
  },
})
