import { defineConfig } from 'vitest/config'
import { common } from '../../vitest.config.ts'

export default defineConfig({
  resolve: common.resolve,
  test: { ...common.test, include: ['e2e/install/*.check.ts'], reporters: 'verbose', testTimeout: 900_000 },
})
