import { chmodSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { compileAddon } from './compile.mjs'
import { inModules } from './paths.mjs'
import { say } from './report.mjs'

/**
 * node-pty ships binaries for macOS and Windows, and is compiled elsewhere.
 * @returns {Promise<void>}
 */
export async function ensurePty() {
  const folder = inModules('node-pty')
  const prebuilt = join(folder, 'prebuilds', `${process.platform}-${process.arch}`)

  // The package ships this program without its executable bit, which fails every spawn on macOS.
  const spawnHelper = join(prebuilt, 'spawn-helper')
  if (existsSync(spawnHelper)) chmodSync(spawnHelper, 0o755)

  if (existsSync(prebuilt) || existsSync(join(folder, 'build/Release/pty.node'))) return
  say('Compiling node-pty…')
  await compileAddon('node-pty', folder, 'install')
}
