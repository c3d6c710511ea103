import { defineConfig } from 'playwright/test'
import { SHORT_LIVED } from './src-main/testing/short-lived'

process.env.LOOM_TEST_JS_FLAGS ??= SHORT_LIVED.join(' ')

export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.spec.ts',
  // On a real display, the windows of two workers would take the focus from each other.
  workers: process.env.LOOM_TEST_XVFB ? 2 : 1,
  forbidOnly: true,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
})
