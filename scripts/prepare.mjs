import { buildIfStale } from './lib/build.mjs'
import { ensureDependencies } from './lib/dependencies.mjs'
import { main } from './lib/report.mjs'
import { requireSupportedNode } from './lib/system.mjs'

// npm runs this before it packs a checkout, and so also when it installs from git.
await main(async () => {
  requireSupportedNode()
  await ensureDependencies()
  await buildIfStale()
})
