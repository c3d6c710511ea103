import { createReadStream } from 'node:fs'
import { posix } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { createGunzip } from 'node:zlib'
import { Parser, type ReadEntry } from 'tar'
import {
  type Entry,
  isLeftOut,
  leadsOutside,
  PACKAGE_LIMITS,
  plainPath,
  SOURCE_LIMITS,
  sourceTooLarge,
} from './entry'

/** Writes nothing. Files that could be part of a package are held in memory. */
export async function listTar(file: string, isGzip: boolean, signal: AbortSignal): Promise<Entry[]> {
  const entries: Entry[] = []
  const failures: unknown[] = []
  let [stated, unpacked] = [0, 0]
  const parser = new Parser({ strict: true, brotli: false, zstd: false })
  parser.on('error', (error: unknown) => failures.push(error))
  parser.on('ignoredEntry', ({ path }: ReadEntry) => entries.push({ path, kind: 'special' }))
  parser.on('entry', (read: ReadEntry) => {
    const outside = read.type === 'Link' && plainPath(read.linkpath ?? '') === undefined
    if (outside) failures.push(leadsOutside(read.path, read.linkpath))
    else entries.push(entryOf(read))
    stated += read.size
    read.resume()
  })
  let hasEnded = false
  parser.on('eof', () => (hasEnded = true))

  async function parse(chunks: AsyncIterable<Buffer>): Promise<void> {
    try {
      for await (const chunk of chunks) {
        // The parser would unpack a second layer by itself, on this thread.
        if (unpacked === 0 && chunk[0] === 0x1f) throw new Error('it is compressed twice')
        unpacked += chunk.length
        if (!hasEnded) parser.write(chunk)
        if (Math.max(stated, unpacked) > SOURCE_LIMITS.bytes || entries.length > SOURCE_LIMITS.entries)
          throw sourceTooLarge()
        if (failures.length > 0) return
      }
      parser.end()
      // Gzip has a checksum of its own.
      if (!hasEnded && !isGzip) throw new Error('it ends early')
    } catch (error) {
      failures.push(error)
    }
  }

  const source = createReadStream(file)
  const gunzip = createGunzip({ chunkSize: 1 << 16 })
  await (isGzip ? pipeline(source, gunzip, parse, { signal }) : pipeline(source, parse, { signal })).catch(
    (error: unknown) => failures.push(error),
  )
  if (failures.length > 0) throw failures[0]
  return entries
}

function entryOf(read: ReadEntry): Entry {
  const { path, type, size: bytes, mode = 0, linkpath = '' } = read
  if (type === 'Directory') return { path, kind: 'folder' }
  if (type === 'SymbolicLink') return { path, kind: 'link', target: linkpath }
  // A hard link names its file from the archive's top.
  if (type === 'Link')
    return { path, kind: 'link', target: posix.relative(posix.dirname(`/${path}`), `/${linkpath}`) }
  if (!['File', 'OldFile', 'ContiguousFile'].includes(type)) return { path, kind: 'special' }
  const chunks: Buffer[] = []
  if (bytes <= PACKAGE_LIMITS.bytes && !isLeftOut(path)) read.on('data', (chunk) => chunks.push(chunk))
  return {
    path,
    kind: 'file',
    bytes,
    executable: (mode & 0o100) !== 0,
    read: async () => Buffer.concat(chunks),
  }
}
