import { ensureDebianPackages } from './debian.mjs'
import { ELECTRON_ENV } from './electron.mjs'
import { inModules } from './paths.mjs'
import { Failure } from './report.mjs'
import { isOnPath, runOrFail } from './run.mjs'
import { hasDisplay } from './system.mjs'
import { testElectron } from './test-electron.mjs'

const ELECTRON_NEEDS = [
  'libgtk-3-0',
  'libnss3',
  'libasound2',
  'libgbm1',
  'libxss1',
  'libxtst6',
  'fonts-dejavu-core',
]

/**
 * @param {string[]} playwrightArgs
 * @returns {Promise<void>}
 */
export async function runWindowTests(playwrightArgs) {
  const headless = !hasDisplay()
  await ensureDebianPackages([...ELECTRON_NEEDS, ...(headless ? ['xvfb', 'xauth'] : [])])
  if (headless && !isOnPath('xvfb-run')) {
    throw new Failure(
      'The window tests need a display. Install Xvfb with its xvfb-run command, then try again.',
    )
  }

  /** @type {import('./run.mjs').Command} */
  const playwright = [process.execPath, inModules('playwright/cli.js'), 'test', ...playwrightArgs]
  await runOrFail('The window tests failed.', playwright, {
    env: { ...ELECTRON_ENV, LOOM_TEST_ELECTRON: await testElectron(), LOOM_TEST_XVFB: headless ? '1' : '' },
  })
}
