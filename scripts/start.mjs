import { join } from 'node:path'
import { buildIfStale } from './lib/build.mjs'
import { ELECTRON_ENV, officialElectron } from './lib/electron.mjs'
import { launchFailure } from './lib/launch-failure.mjs'
import { outDir, root } from './lib/paths.mjs'
import { Failure, main, say } from './lib/report.mjs'
import { run } from './lib/run.mjs'
import { setUp } from './lib/setup.mjs'
import { hasDisplay, isRoot } from './lib/system.mjs'

const args = process.argv.slice(2)
// npm moves to the checkout, but a folder in the arguments is relative to where the user is.
const cwd = process.env.INIT_CWD ?? process.cwd()

/**
 * Runs the desktop app until it quits.
 * @returns {Promise<string | undefined>} Why there is no window, if there is none.
 */
async function openWindow() {
  if (!hasDisplay()) return 'There is no display: neither DISPLAY nor WAYLAND_DISPLAY is set.'
  const electron = await officialElectron()
  if ('problem' in electron) return electron.problem

  const app = process.env.LOOM_OUT_DIR ? join(outDir, 'main/desktop.js') : root
  // Chromium refuses to run as root with its sandbox on.
  const flags = isRoot() ? ['--no-sandbox'] : []
  const started = performance.now()
  try {
    const exit = await run([electron.path, app, ...flags, ...args], { cwd, env: ELECTRON_ENV })
    process.exitCode = exit.code
    const afterMs = performance.now() - started
    return launchFailure({ ...exit, afterMs }, { path: electron.path, platform: process.platform })
  } catch (error) {
    if (error instanceof Failure) return error.message
    throw error
  }
}

/** @returns {Promise<void>} */
async function serve() {
  const folder = args.find((arg) => !arg.startsWith('-'))
  const workspace = folder ? ['-w', folder] : []
  const cli = join(outDir, 'main/cli.js')
  const { code } = await run([process.execPath, cli, 'serve', '--port', '0', ...workspace], { cwd })
  process.exitCode = code
}

await main(async () => {
  await setUp()
  await buildIfStale()
  const problem = await openWindow()
  if (problem === undefined) return
  say(problem)
  say('Serving Loom to your browser instead. Open the address below, and press Ctrl+C to stop.')
  await serve()
})
