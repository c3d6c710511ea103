import { defineConfig } from 'playwright/test'

export default defineConfig({ testMatch: 'screenshot.ts', timeout: 60_000, expect: { timeout: 15_000 } })
