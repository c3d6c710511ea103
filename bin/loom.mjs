#!/usr/bin/env node
import { finishInstall } from '../scripts/lib/installed.mjs'
import { main } from '../scripts/lib/report.mjs'

await main(async () => {
  // Package managers may skip install scripts, and SQLite would then crash Node 20.
  await finishInstall()
  await import(new URL('../out/main/cli.js', import.meta.url).href)
})
