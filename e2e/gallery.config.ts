import { resolve } from 'node:path'
import { defineConfig } from 'playwright/test'

process.env.LOOM_GALLERY ??= resolve(import.meta.dirname, '../out-gallery')

export default defineConfig({
  testMatch: 'screens-*.spec.ts',
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 15_000 },
})
