import { missingAddons } from './lib/addons.cjs'
import { ensureAddon } from './lib/compile.mjs'
import { main } from './lib/report.mjs'
import { requireSupportedNode } from './lib/system.mjs'

// For a Loom that a package manager has installed. It installs nothing on the system.
await main(async () => {
  requireSupportedNode()
  for (const addon of missingAddons()) await ensureAddon(addon)
})
