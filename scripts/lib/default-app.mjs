// Runs inside the pinned test Electron, which lacks the default app that makes `electron <path>` work.
import { readFileSync, statSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { app } from 'electron'

/** @typedef {{ name: string, productName?: string, version: string, main: string }} Manifest */

const target = resolve(process.argv.slice(1).find((arg) => !arg.startsWith('-')) ?? '.')
const isFolder = statSync(target).isDirectory()
// Electron's typings leave these two out.
const launcher = /** @type {typeof app & Record<'setVersion' | 'setAppPath', (value: string) => void>} */ (
  app
)

let entry = target
if (isFolder) {
  const manifest = /** @type {Manifest} */ (JSON.parse(readFileSync(join(target, 'package.json'), 'utf8')))
  launcher.setName(manifest.productName ?? manifest.name)
  launcher.setVersion(manifest.version)
  entry = join(target, manifest.main)
}
launcher.setAppPath(isFolder ? target : dirname(target))
Object.defineProperty(process, 'defaultApp', { value: true, enumerable: true })

await import(pathToFileURL(entry).href)
