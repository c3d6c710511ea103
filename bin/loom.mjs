#!/usr/bin/env node
// Each import would slow the start. A Node that is too old for this goes on to the message about its version.
const load = process.getBuiltinModule?.('node:module').createRequire(import.meta.url)
const addons = /** @type {typeof import('../scripts/lib/addons.cjs') | undefined} */ (
  load?.('../scripts/lib/addons.cjs')
)

// Package managers may skip install scripts, and SQLite would then crash Node 20.
if (!addons || addons.missingAddons().length > 0) await import('../scripts/postinstall.mjs')
if (!process.exitCode) load('../out/main/cli.js')
