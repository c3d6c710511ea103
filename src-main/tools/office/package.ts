import { posix } from 'node:path'
import { crc32 } from 'node:zlib'
import { type UnzipFileInfo, unzipSync } from 'fflate'
import { counted, sizeInWords } from '@shared/words'
import { messageOf } from '../../errors'
import { MB } from '../../workspace/file-state'
import { refusal } from '../refusal'
import { damaged, elementsOf } from './xml'

const MAX_PARTS = 20_000
const MAX_PART_BYTES = 250 * MB
const MAX_UNPACKED_BYTES = 500 * MB

/** The container of the formats before 2007, and of every encrypted document. */
const COMPOUND_FILE = Buffer.from('d0cf11e0a1b11ae1', 'hex')

export interface Relationship {
  id: string
  /** The last word of its type, such as `worksheet`, `image` or `hyperlink`. */
  type: string
  /** A part's name, or an address where it is `external`. */
  target: string
  external: boolean
}

/** Part names have no leading slash, and match in any case. A part is unpacked each time that it is asked for. */
export interface OfficePackage {
  names: string[]
  /** The part that is the document, workbook or presentation. */
  main: string
  has(name: string): boolean
  /** A missing part is refused as damage. */
  text(name: string): string
  /** Those of the package itself for `''`. */
  relationships(name: string): Relationship[]
  /** Every part, unpacked in one pass. */
  all(): Map<string, Uint8Array>
}

/** Opens a .docx, .xlsx or .pptx. What cannot be opened is refused in a sentence about "the file". */
export function openPackage(bytes: Uint8Array): OfficePackage {
  const zip = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
  requireZip(zip)
  const entries = new Map(listEntries(zip).map(({ name }) => [keyOf(name), name]))
  const has = (name: string): boolean => entries.has(keyOf(name))

  function bytesOf(name: string): Uint8Array {
    const stored = entries.get(keyOf(name))
    const [part] = unpack(zip, (entry) => entry.name === stored).values()
    if (!part) throw damaged(`its part ${name} is missing`)
    return part
  }

  function relationships(name: string): Relationship[] {
    const part = relationshipsPart(name)
    if (!has(part)) return []
    return elementsOf(decodeXml(bytesOf(part)), 'Relationship').map(({ attributes }) => {
      const { Id: id = '', Type: type = '', Target: target = '', TargetMode: mode } = attributes
      const external = mode === 'External'
      const path = posix.resolve('/', posix.dirname(name), target.replaceAll('\\', '/')).slice(1)
      return { id, type: posix.basename(type), target: external ? target : path, external }
    })
  }

  const main = relationships('').find(({ type }) => type === 'officeDocument')?.target
  if (main === undefined) {
    throw refusal(
      has('mimetype')
        ? 'The file is in an OpenDocument format. Save it as .docx, .xlsx or .pptx first.'
        : 'The file is a ZIP archive, but not a Word, Excel or PowerPoint document.',
    )
  }
  return {
    names: [...entries.values()].map(partName),
    main,
    has,
    text: (name) => decodeXml(bytesOf(name)),
    relationships,
    all: () => unpack(zip, isPart),
  }
}

export function relationshipsPart(name: string): string {
  return posix.join(posix.dirname(name), '_rels', `${posix.basename(name)}.rels`)
}

/** The same for every spelling of a part's name. */
export function keyOf(name: string): string {
  return partName(name).replaceAll('%20', ' ').toLowerCase()
}

function partName(stored: string): string {
  return stored.replaceAll('\\', '/').replace(/^\//, '')
}

function isPart({ name }: UnzipFileInfo): boolean {
  return !name.endsWith('/')
}

function requireZip(file: Buffer): void {
  if (file.toString('latin1', 0, 2) === 'PK') return
  if (file.length === 0) throw refusal('The file is empty. It may not have been saved or downloaded fully.')
  if (!file.subarray(0, COMPOUND_FILE.length).equals(COMPOUND_FILE)) {
    throw refusal('The file is not an Office document, whatever its name says. It may be text, or damaged.')
  }
  throw refusal(
    file.includes('EncryptedPackage', 0, 'utf16le')
      ? 'The file is protected by a password. Ask the user for a copy that is saved without one.'
      : 'The file is in an old Office format (.doc, .xls or .ppt). Save it as .docx, .xlsx or .pptx first.',
  )
}

/** No part is ever unpacked past the size that it states, so the stated sizes bound the memory. */
function listEntries(zip: Buffer): UnzipFileInfo[] {
  const entries: UnzipFileInfo[] = []
  unpack(zip, (entry) => {
    if (isPart(entry)) entries.push(entry)
    return false
  })
  if (entries.length > MAX_PARTS)
    throw refusal(`The file has over ${counted(MAX_PARTS, 'part')}, too many to open.`)
  const total = entries.reduce((sum, { originalSize }) => sum + originalSize, 0)
  if (total > MAX_UNPACKED_BYTES || entries.some(({ originalSize }) => originalSize > MAX_PART_BYTES)) {
    throw refusal(
      `The file unpacks to ${sizeInWords(total)}. The limit is ${sizeInWords(MAX_UNPACKED_BYTES)}, ` +
        `and ${sizeInWords(MAX_PART_BYTES)} for one part. Split it into smaller files.`,
    )
  }
  return entries
}

function unpack(zip: Buffer, filter: (entry: UnzipFileInfo) => boolean): Map<string, Uint8Array> {
  let parts: [string, Uint8Array][]
  try {
    parts = Object.entries(unzipSync(zip, { filter }))
  } catch (error) {
    throw damaged(messageOf(error))
  }
  // fflate neither checks nor hands out checksums. That of a sound part is in the directory at the zip's end.
  const checksum = Buffer.alloc(4)
  for (const [name, part] of parts) {
    checksum.writeUInt32LE(crc32(part))
    if (zip.lastIndexOf(checksum) < 0) throw damaged(`its part ${name} fails its checksum`)
  }
  return new Map(parts.map(([name, part]) => [partName(name), part]))
}

function decodeXml(bytes: Uint8Array): string {
  const encoding = bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8'
  return new TextDecoder(encoding).decode(bytes)
}
