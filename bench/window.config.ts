import { defineConfig } from 'playwright/test'

export default defineConfig({
  testMatch: 'window-{launch,idle,session,blocks}.ts',
  workers: 1,
  timeout: 300_000,
  expect: { timeout: 30_000 },
  reporter: 'line',
  outputDir: '../test-results/bench',
})
