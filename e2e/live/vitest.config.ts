import { resolve } from 'node:path'
import { defineConfig } from 'vitest/config'

export default defineConfig({
  resolve: { alias: { '@shared': resolve(import.meta.dirname, '../../src-shared') } },
  test: {
    include: ['e2e/live/*.live.ts'],
    globalSetup: 'e2e/live/model.ts',
    fileParallelism: false,
    reporters: 'verbose',
    testTimeout: 30 * 60_000,
    hookTimeout: 60_000,
  },
})
