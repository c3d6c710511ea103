import { createHash } from 'node:crypto'
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { onTestFinished, vi } from 'vitest'
import { type FileServer, startFileServer } from '../../../runner/testing/file-server'
import { archive } from '../../../runner/testing/packages'

export interface Published {
  name: string
  version: string
  /** Without them, an index.js that exports its name and version. */
  files?: Record<string, string | Buffer>
  /** More of its package.json. */
  [key: string]: unknown
}

export interface Registry extends FileServer {
  publish(...packages: Published[]): void
}

/** An npm registry, which Loom uses for the rest of the test. The version that is published last is the latest. */
export async function startRegistry(...packages: Published[]): Promise<Registry> {
  const server = await startFileServer()
  vi.stubEnv('npm_config_registry', server.url)
  onTestFinished(() => void vi.unstubAllEnvs())

  function publishOne({ files, ...manifest }: Published) {
    const { name, version } = manifest
    const bytes = archive({
      'package.json': JSON.stringify(manifest),
      ...(files ?? { 'index.js': `module.exports = '${name}@${version}'` }),
    })
    const path = `/${name}/-/${name.replace(/^@.*\//, '')}-${version}.tgz`
    const integrity = `sha512-${createHash('sha512').update(bytes).digest('base64')}`
    const { versions = {} } = JSON.parse(server.files.get(`/${name}`)?.toString() ?? '{}')
    versions[version] = { ...manifest, dist: { tarball: server.url + path, integrity } }
    server.files.set(path, bytes)
    server.files.set(
      `/${name}`,
      Buffer.from(JSON.stringify({ name, 'dist-tags': { latest: version }, versions })),
    )
  }

  const publish = (...more: Published[]) => more.forEach(publishOne)
  publish(...packages)
  return Object.assign(server, { publish })
}

/** One of Loom's own dependencies, to publish. */
export function installedPackage(name: string): Published {
  const folder = join(import.meta.dirname, '../../../../node_modules', name)
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) =>
    statSync(join(folder, path)).isFile(),
  )
  const files = Object.fromEntries(
    paths.map((path) => [path.replaceAll('\\', '/'), readFileSync(join(folder, path))]),
  )
  return { name, version: JSON.parse(String(files['package.json'])).version, files }
}
