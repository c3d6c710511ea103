#!/usr/bin/env node
import { createRequire } from 'node:module'
import { finishInstall } from '../scripts/lib/installed.mjs'
import { main } from '../scripts/lib/report.mjs'

await main(async () => {
  // Package managers may skip install scripts, and SQLite would then crash Node 20.
  await finishInstall()
  createRequire(import.meta.url)('../out/main/cli.js')
})
