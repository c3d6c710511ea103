import { ensureDependencies } from './dependencies.mjs'
import { ensurePty } from './pty.mjs'
import { Failure } from './report.mjs'
import { ensureSqliteForNode20 } from './sqlite.mjs'
import { isSupportedNode } from './system.mjs'

/**
 * Does only what is missing, so every script can begin with it.
 * @returns {Promise<void>}
 */
export async function setUp() {
  const node = process.versions.node
  if (!isSupportedNode(node)) {
    throw new Failure(
      `This is Node ${node}. Loom needs 22.12 or later, or 20.19 or later in the 20 line. Get it from https://nodejs.org.`,
    )
  }
  await ensureDependencies()
  await ensurePty()
  if (Number(process.versions.napi) < 10) await ensureSqliteForNode20()
}
