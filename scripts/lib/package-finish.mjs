import { chmodSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { Arch } from 'electron-builder'
import { Failure } from './report.mjs'

/**
 * electron-builder calls this once the files are in place, and before it signs them.
 * @param {import('electron-builder').AfterPackContext} context
 * @returns {void}
 */
export function afterPack({ packager, appOutDir, electronPlatformName, arch }) {
  const [target, host] = [`${electronPlatformName}-${Arch[arch]}`, `${process.platform}-${process.arch}`]
  if (target !== host) {
    throw new Failure(
      `The native modules here are for ${host}. Build the app for ${target} on such a system.`,
    )
  }
  // node-pty is published with its macOS helper not marked as executable, and an installed app may be read-only.
  const modules = join(packager.getResourcesDir(appOutDir), 'app/node_modules')
  const helper = join(modules, 'node-pty/prebuilds', target, 'spawn-helper')
  if (existsSync(helper)) chmodSync(helper, 0o755)
}
