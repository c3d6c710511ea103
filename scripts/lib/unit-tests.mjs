import { buildIfStale } from './build.mjs'
import { ensureDebianPackages } from './debian.mjs'
import { inModules } from './paths.mjs'
import { runOrFail } from './run.mjs'
import { setUp } from './setup.mjs'

/**
 * Sets up and builds first, since many of the tests run the built command.
 * @param {string[]} filters Parts of the paths of the test files. With none, all run.
 * @returns {Promise<void>}
 */
export async function runUnitTests(filters) {
  await setUp()
  await buildIfStale()
  await ensureDebianPackages(['bubblewrap', 'socat', 'procps', 'curl'])
  const vitest = inModules('vitest/vitest.mjs')
  await runOrFail('The unit tests failed.', [process.execPath, vitest, 'run', ...filters])
}
