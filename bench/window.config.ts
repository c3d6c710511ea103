import { defineConfig } from 'playwright/test'

export default defineConfig({
  testMatch: 'window.ts',
  timeout: 300_000,
  expect: { timeout: 30_000 },
  reporter: 'line',
  outputDir: '../test-results/bench',
})
