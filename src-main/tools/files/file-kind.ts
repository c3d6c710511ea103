import { basename } from 'node:path'
import { sizeInWords } from '@shared/words'

export type DocumentKind = 'image' | 'pdf' | 'office' | 'notebook'

const USE_COMMAND = 'read_file cannot show it. A shell command may be able to look inside.'
const CONVERT = 'Convert it to PNG or JPEG first.'

// Signatures are matched against the first bytes, read as Latin-1.
const IMAGE =
  /^(\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a.{0,20}[\0-\x08]|RIFF.{4}WEBP|BM.{4}\0{4}.{5}\0{3}|\0\0\x01\0[^\0]\0.{3}[\0\xff][\0\x01]\0|\0.{3}ftypavi[fs])/s
const ZIP = /^PK\x03\x04/
const COMPOUND_FILE = /^\xd0\xcf\x11\xe0/

const BINARIES: [signature: RegExp, kind: string, advice?: string][] = [
  [/^%PDF-\d/, 'a PDF'],
  [IMAGE, 'an image'],
  [/^(II\*\0|MM\0\*)/, 'a TIFF image', CONVERT],
  [/^\0.{3}ftyp(hei[cx]|mif1)/s, 'a HEIC image', CONVERT],
  [ZIP, 'a ZIP archive'],
  [/^\x1f\x8b/, 'a gzip archive'],
  [/^SQLite format 3\0/, 'an SQLite database'],
  [/^(\x7fELF|\xcf\xfa\xed\xfe|MZ\x90\0)/, 'a compiled program'],
]

const OFFICE_NAME = /\.(do[ct][xm]?|xl[st][xmb]?|p(pt|ps|ot)[xm]?|od[tsp])$/i
const OFFICE_PART = /\[Content_Types\]\.xml|(word|xl|ppt)\/\w+(\/\w+)?\.xml|mimetypeapplication\/vnd\.oasis/
const DOCUMENT_NAME = /\.(pdf|doc[xm]?|xls[xm]?|ppt[xm]?|dotx|xltx|potx|ppsx)$/i
const SNIFF_BYTES = 4096

/** By content. The name decides only where the content leaves it open. */
export function documentKind(head: Buffer, path: string): DocumentKind | undefined {
  const start = head.toString('latin1', 0, SNIFF_BYTES)
  if (IMAGE.test(start)) return 'image'
  // Downloads and mail programs leave things before a PDF's header.
  if ((/\.pdf$/i.test(path) ? /%PDF-\d/ : /^%PDF-\d/).test(start)) return 'pdf'
  if (ZIP.test(start) && (OFFICE_NAME.test(path) || OFFICE_PART.test(start))) return 'office'
  if (COMPOUND_FILE.test(start) && OFFICE_NAME.test(path)) return 'office'
  return /\.ipynb$/i.test(path) && head.length > 0 ? 'notebook' : undefined
}

/** A search of a folder goes by names, as it cannot open every file. */
export function hasDocumentName(path: string): boolean {
  return DOCUMENT_NAME.test(path)
}

/** What Office keeps beside an open document, and macOS beside any file on a foreign disk. */
export function isOfficeLock(path: string): boolean {
  return /^(~\$|\._)/.test(basename(path))
}

/** Some of these, such as a simple PDF, would pass for text. */
export function isKnownBinary(head: Buffer): boolean {
  return kindOf(head) !== undefined
}

export function describeBinary(head: Buffer, size: number): string {
  const [, kind = 'of an unknown kind', advice = USE_COMMAND] = kindOf(head) ?? []
  return `a binary file (${kind}, ${sizeInWords(size)}). ${advice}`
}

function kindOf(head: Buffer): (typeof BINARIES)[number] | undefined {
  const start = head.toString('latin1', 0, 32)
  return BINARIES.find(([signature]) => signature.test(start))
}
