import { defineConfig } from 'vitest/config'
import base from '../../vitest.config'

export default defineConfig({
  resolve: base.resolve,
  test: {
    env: base.test?.env,
    include: ['e2e/install/*.check.ts'],
    reporters: 'verbose',
    testTimeout: 900_000,
  },
})
