import { defineConfig } from 'playwright/test'

export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.spec.ts',
  // On a real display, the windows of two workers would take the focus from each other.
  workers: process.env.LOOM_TEST_XVFB ? 2 : 1,
  forbidOnly: true,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
})
