import { defineConfig } from 'playwright/test'

export default defineConfig({ testMatch: 'store-home.ts', timeout: 180_000, expect: { timeout: 30_000 } })
