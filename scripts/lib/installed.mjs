import { missingAddons } from './addons.cjs'
import { requireSupportedNode } from './system.mjs'

/**
 * For a Loom that a package manager has installed. It installs nothing on the system.
 * @returns {Promise<void>}
 */
export async function finishInstall() {
  requireSupportedNode()
  for (const addon of missingAddons()) await (await import('./compile.mjs')).ensureAddon(addon)
}
