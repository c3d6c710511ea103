import { cpSync, rmSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { sqliteForNode20 } from './addons.mjs'
import { dropEmptySecrets, releaseSettings } from './package-settings.mjs'
import { outDir, root } from './paths.mjs'
import { Failure, say } from './report.mjs'
import { runOrFail } from './run.mjs'

/** @typedef {import('electron-builder').Configuration} Configuration */

/** From the app's resources. */
const BINARY = { darwin: '../MacOS/Loom', win32: '../Loom.exe', linux: '../loom-app' }

/**
 * Makes this system's installers in release/. electron-builder fetches the official Electron for them itself.
 * @param {{ dir: boolean }} options With `dir`, only the app's folder.
 * @returns {Promise<void>}
 */
export async function packageRelease({ dir }) {
  dropEmptySecrets(process.env)
  const { config, signing } = releaseSettings(process.platform, process.env)
  say(`Packaging for ${process.platform}-${process.arch}: ${signing}.`)
  await probe(await pack(config, dir))
}

/**
 * Makes an app for tests alone, on the Electron that the window tests use. It gets no installer.
 * @param {string} folder
 * @param {string} electron
 * @returns {Promise<void>}
 */
export async function packageThrowaway(folder, electron) {
  if (process.platform !== 'linux') throw new Failure('The test build is for Linux. Use --dir here.')
  say('This build is for tests, and must not be given to anyone: it may hold a third party’s Electron.')
  const version = await asNode('The test Electron does not run.', electron, [
    '--print',
    'process.versions.electron + " " + process.versions.napi',
  ])
  const [electronVersion, napi] = version.trim().split(' ')
  const resources = await pack(
    {
      directories: { output: folder },
      electronDist: dirname(electron),
      electronVersion,
      // Playwright attaches through the inspector.
      electronFuses: { enableNodeCliInspectArguments: true },
      afterExtract({ packager, appOutDir }) {
        for (const name of ['app', 'default_app.asar'])
          rmSync(join(packager.getResourcesDir(appOutDir), name), { recursive: true, force: true })
      },
    },
    true,
  )
  if (Number(napi) < 10) {
    const { name, folder: source, file } = sqliteForNode20()
    cpSync(join(source, file), join(resources, 'app/node_modules', name, file))
  }
  await probe(resources)
}

/**
 * @param {Configuration} config Laid over electron-builder.yml.
 * @param {boolean} dir
 * @returns {Promise<string>} The app's resources.
 */
async function pack(config, dir) {
  // With links in place of copies, signing and changing modes would reach into the checkout.
  for (const name of ['USE_HARD_LINKS', 'VITEST']) delete process.env[name]
  const { createTargets, Packager, Platform } = await import('electron-builder')
  const build = relative(root, outDir)
  const files = build === 'out' ? [] : ['!out{,/**}', { from: build, to: 'out', filter: ['*/**'] }]
  const packager = new Packager({
    projectDir: root,
    targets: createTargets([Platform.current()], dir ? 'dir' : null, process.arch),
    config: { ...config, files },
  })
  let resources = ''
  packager.onAfterPack((packed) => void (resources = packed.packager.getResourcesDir(packed.appOutDir)))
  try {
    await packager.build()
  } catch (error) {
    throw new Failure(
      `Packaging failed: ${error instanceof Error ? error.message : String(error)}\n` +
        'It downloads the official Electron and its own tools from GitHub, and never takes the Electron of the ' +
        'window tests. Without a connection, set HTTPS_PROXY or the mirrors in docs/releasing.md.',
    )
  }
  return resources
}

/**
 * @param {string} resources
 * @returns {Promise<void>}
 */
async function probe(resources) {
  const binary = join(resources, BINARY[/** @type {keyof typeof BINARY} */ (process.platform)])
  const failure = 'The packaged app does not work, so do not release it. The cause is above.'
  await asNode(failure, binary, [join(root, 'scripts/lib/package-probe.mjs'), join(resources, 'app')])
  await asNode(failure, binary, [join(resources, 'app/out/main/cli.js'), '--version'])
  say(`The app works: ${binary}`)
}

/**
 * @param {string} failureMessage
 * @param {string} electron
 * @param {string[]} args
 * @returns {Promise<string>}
 */
function asNode(failureMessage, electron, args) {
  return runOrFail(failureMessage, [electron, ...args], { capture: true, env: { ELECTRON_RUN_AS_NODE: '1' } })
}
