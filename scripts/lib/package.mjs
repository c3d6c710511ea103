import { dirname, join, relative } from 'node:path'
import { runInApp } from './package-hooks.mjs'
import { dropEmptySecrets, releaseSettings } from './package-settings.mjs'
import { outDir, root } from './paths.mjs'
import { Failure, say } from './report.mjs'

/** @typedef {import('electron-builder').Configuration} Configuration */

/**
 * Makes this system's installers in release/. electron-builder fetches the official Electron for them itself.
 * @param {{ dir: boolean }} options With `dir`, only the app's folder.
 * @returns {Promise<void>}
 */
export async function packageRelease({ dir }) {
  dropEmptySecrets(process.env)
  const { config, signing } = releaseSettings(process.platform, process.env)
  say(`Packaging for ${process.platform}-${process.arch}: ${signing}.`)
  await pack(config, dir)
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
  await pack({ directories: { output: folder }, electronDist: dirname(electron) }, true)
}

/**
 * Packages, and tries what it has made.
 * @param {Configuration} config Laid over electron-builder.yml.
 * @param {boolean} dir
 * @returns {Promise<void>}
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
    if (error instanceof Failure) throw error
    throw new Failure(
      `Packaging failed: ${error instanceof Error ? error.message : String(error)}\n` +
        'It downloads the official Electron and its own tools from GitHub, and never takes the Electron of the ' +
        'window tests. Without a connection, set HTTPS_PROXY or the mirrors in docs/releasing.md.',
    )
  }
  await runInApp(resources, [join(root, 'scripts/lib/package-probe.mjs'), join(resources, 'app')])
  await runInApp(resources, [join(resources, 'app/out/main/cli.js'), '--version'])
  say(`The app works: ${dirname(resources)}`)
}
