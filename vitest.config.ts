import { resolve } from 'node:path'
import { defineConfig } from 'vitest/config'

export default defineConfig({
  resolve: { alias: { '@shared': resolve(import.meta.dirname, 'src-shared') } },
  test: {
    include: ['src-*/**/*.test.{ts,tsx}', 'e2e/model-server/**/*.test.ts', 'scripts/**/*.test.*'],
    // No test looks for model servers that it did not start.
    env: { LOOM_LOCAL_SERVERS: 'none' },
    testTimeout: 20_000,
    hookTimeout: 20_000,
  },
})
