import { defineConfig } from 'vitest/config'
import usual from '../../vitest.config'

export default defineConfig({
  resolve: usual.resolve,
  test: {
    include: ['e2e/live/*.live.ts'],
    globalSetup: 'e2e/live/model.ts',
    env: usual.test?.env,
    fileParallelism: false,
    reporters: 'verbose',
    testTimeout: 30 * 60_000,
    hookTimeout: 60_000,
  },
})
