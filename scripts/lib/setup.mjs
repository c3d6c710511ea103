import { missingAddons } from './addons.cjs'
import { ensureAddon } from './compile.mjs'
import { ensureDebianPackages } from './debian.mjs'
import { ensureDependencies } from './dependencies.mjs'
import { isOnPath } from './run.mjs'
import { requireSupportedNode } from './system.mjs'

/**
 * Does only what is missing, so every script can begin with it.
 * @returns {Promise<void>}
 */
export async function setUp() {
  requireSupportedNode()
  await ensureDependencies()
  for (const addon of missingAddons()) {
    await ensureDebianPackages(['g++', 'make', 'python3'].filter((program) => !isOnPath(program)))
    await ensureAddon(addon)
  }
}
