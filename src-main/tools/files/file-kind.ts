import { sizeInWords } from '@shared/words'

const NO_IMAGES = 'read_file cannot show images yet.'
const USE_COMMAND = 'read_file shows only text. A shell command may be able to look inside.'

/** By the first bytes, read as Latin-1. */
const KINDS: [signature: RegExp, kind: string, advice: string][] = [
  [/^%PDF-\d/, 'a PDF', 'read_file cannot read PDFs yet. A shell command such as pdftotext may.'],
  [/^\x89PNG\r\n/, 'a PNG image', NO_IMAGES],
  [/^\xff\xd8\xff/, 'a JPEG image', NO_IMAGES],
  [/^GIF8[79]a.{0,20}[\0-\x08]/s, 'a GIF image', NO_IMAGES],
  [/^RIFF.{4}WEBP/s, 'a WebP image', NO_IMAGES],
  [/^PK\x03\x04/, 'a ZIP archive or an Office document', USE_COMMAND],
  [/^\x1f\x8b/, 'a gzip archive', USE_COMMAND],
  [/^SQLite format 3\0/, 'an SQLite database', USE_COMMAND],
  [/^(\x7fELF|\xcf\xfa\xed\xfe|MZ\x90\0)/, 'a compiled program', USE_COMMAND],
]

/** Some of these, such as a simple PDF, would pass for text. */
export function isKnownBinary(head: Buffer): boolean {
  return kindOf(head) !== undefined
}

export function describeBinary(head: Buffer, size: number): string {
  const [, kind = 'of an unknown kind', advice = USE_COMMAND] = kindOf(head) ?? []
  return `a binary file (${kind}, ${sizeInWords(size)}). ${advice}`
}

function kindOf(head: Buffer): (typeof KINDS)[number] | undefined {
  const start = head.toString('latin1', 0, 32)
  return KINDS.find(([signature]) => signature.test(start))
}
