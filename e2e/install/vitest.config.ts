import { defineConfig } from 'vitest/config'
import base from '../../vitest.config.ts'

export default defineConfig({
  resolve: base.resolve,
  test: { ...base.test, include: ['e2e/install/*.check.ts'], reporters: 'verbose', testTimeout: 900_000 },
})
