import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { Header } from 'tar'

export function archive(files: Record<string, string | Buffer>): Buffer {
  const blocks = Object.entries(files).flatMap(([name, text]) => {
    const [head, body] = [Buffer.alloc(512), Buffer.from(text)]
    new Header({ path: `package/${name}`, size: body.length, mode: 0o644, type: 'File' }).encode(head)
    return [head, body, Buffer.alloc(-body.length & 511)]
  })
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]))
}

/** What a registry serves, by path. */
export const ARCHIVES = new Map<string, Buffer>()

function pin(path: string, address: string, files: Record<string, string>) {
  const bytes = archive(files)
  ARCHIVES.set(address, bytes)
  const integrity = `sha512-${createHash('sha512').update(bytes).digest('base64')}`
  return { path, version: '1.0.0', integrity, bytes: bytes.length }
}

/** Takes the place of packages.json. */
export const PINNED = {
  version: '1.0.0',
  binaries: {
    [`${process.platform}-${process.arch}`]: pin('node_modules/@bins/here', '/@bins/here/-/here-1.0.0.tgz', {
      'addon.node': 'for this system',
    }),
    elsewhere: pin('node_modules/@bins/other', '/@bins/other/-/other-1.0.0.tgz', {
      'addon.node': 'for another',
    }),
  },
  common: [
    pin('node_modules/node-llama-cpp', '/node-llama-cpp/-/node-llama-cpp-1.0.0.tgz', {
      'package.json': '{"type":"module"}',
      'dist/index.js': readFileSync(join(import.meta.dirname, 'stand-in-library.mjs'), 'utf8'),
    }),
    ...['node-llama-cpp/node_modules/twice', 'twice'].map((path) =>
      pin(`node_modules/${path}`, '/twice/-/twice-1.0.0.tgz', { 'index.js': '' }),
    ),
  ],
}
