#!/usr/bin/env node
// CommonJS, as Node's loader of ES modules would add a twentieth to each start.
const { missingAddons } = require('../scripts/lib/addons.cjs')

// In a variable, so that the type checker does not follow it into the build.
const BUILT = '../out/main/cli.js'

function run() {
  if (!process.exitCode) require(BUILT)
}

// Package managers may skip install scripts, and SQLite would then crash Node 20. An older Node is told so there.
if (!process.getBuiltinModule || missingAddons().length > 0)
  void import('../scripts/postinstall.mjs').then(run)
else run()
