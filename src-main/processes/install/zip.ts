import { isUtf8 } from 'node:buffer'
import { constants } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { crc32 } from 'node:zlib'
import { fromBufferPromise, getFileNameLowLevel, type Entry as Packed, type ZipFile } from 'yauzl'
import { type Entry, MAX_LINK_BYTES, quoted, refusal, SOURCE_LIMITS, sourceTooLarge } from './entry'

const UTF8_FLAG = 0x800

/** No file is unpacked until it is read, and then never past the size that it states. */
export async function listZip(file: string, signal: AbortSignal): Promise<Entry[]> {
  const zip = await fromBufferPromise(await readFile(file), {
    decodeStrings: false,
    validateEntrySizes: true,
  })
  if (zip.entryCount > SOURCE_LIMITS.entries) throw sourceTooLarge()
  const entries: Entry[] = []
  let packedBytes = 0
  for await (const packed of zip.eachEntry()) {
    signal.throwIfAborted()
    if ((packedBytes += packed.compressedSize) > zip.fileSize) throw new Error('its entries overlap')
    entries.push(await entryOf(zip, packed))
  }
  return entries
}

async function entryOf(zip: ZipFile, packed: Packed): Promise<Entry> {
  const { generalPurposeBitFlag: flags, fileNameRaw: name, extraFields, uncompressedSize: bytes } = packed
  // macOS writes UTF-8 without saying so. Backslashes become slashes here.
  const path = getFileNameLowLevel(isUtf8(name) ? flags | UTF8_FLAG : flags, name, extraFields, false)
  if (packed.isEncrypted()) throw refusal('The archive has a password. Unpack it, and install the folder.')
  const mode = packed.externalFileAttributes >>> 16
  const type = mode & constants.S_IFMT
  const read = (): Promise<Buffer> => contentOf(zip, packed, path)
  if (path.endsWith('/') || type === constants.S_IFDIR) return { path, kind: 'folder' }
  if (type === constants.S_IFLNK && bytes <= MAX_LINK_BYTES)
    return { path, kind: 'link', target: (await read()).toString() }
  if (type !== 0 && type !== constants.S_IFREG) return { path, kind: 'special' }
  return { path, kind: 'file', bytes, executable: (mode & 0o100) !== 0, read }
}

async function contentOf(zip: ZipFile, packed: Packed, path: string): Promise<Buffer> {
  const chunks: Buffer[] = []
  let checksum = 0
  for await (const chunk of (await zip.openReadStreamPromise(packed)) as AsyncIterable<Buffer>) {
    checksum = crc32(chunk, checksum)
    chunks.push(chunk)
  }
  if (checksum !== packed.crc32) throw new Error(`${quoted(path)} fails its checksum`)
  return Buffer.concat(chunks)
}
