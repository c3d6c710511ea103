import type { Image } from '@shared/messages'

export interface ImageHeader {
  media_type: Image['media_type']
  /** Width and height in pixels, unless the header is damaged. */
  size: [number, number] | undefined
}

type Size = ImageHeader['size']
/** Gives the bytes from an offset on, with zeros past the end. */
type BytesAt = (offset: number) => Buffer

const WINDOW = 32
const MAX_SEGMENTS = 1000
const NOT_FRAMES = [0xc4, 0xc8, 0xcc]

function jpegSize(bytesAt: BytesAt): Size {
  for (let at = 2, count = 0; count < MAX_SEGMENTS; count++) {
    const segment = bytesAt(at)
    const marker = segment.readUInt8(1)
    if (segment[0] !== 0xff) break
    if (marker >> 4 === 0xc && !NOT_FRAMES.includes(marker))
      return [segment.readUInt16BE(7), segment.readUInt16BE(5)]
    at += marker === 0xff ? 1 : 2 + segment.readUInt16BE(2)
  }
  return undefined
}

function webpSize(head: Buffer): Size {
  const kind = head.toString('latin1', 12, 16)
  if (kind === 'VP8X') return [head.readUIntLE(24, 3) + 1, head.readUIntLE(27, 3) + 1]
  if (kind === 'VP8 ') return [head.readUInt16LE(26) & 0x3fff, head.readUInt16LE(28) & 0x3fff]
  const bits = head.readUInt32LE(21)
  return kind === 'VP8L' ? [(bits & 0x3fff) + 1, ((bits >> 14) & 0x3fff) + 1] : undefined
}

const FORMATS: [Image['media_type'], RegExp, (head: Buffer, bytesAt: BytesAt) => Size][] = [
  ['image/png', /^\x89PNG/, (head) => [head.readUInt32BE(16), head.readUInt32BE(20)]],
  ['image/jpeg', /^\xff\xd8\xff/, (_head, bytesAt) => jpegSize(bytesAt)],
  ['image/gif', /^GIF8/, (head) => [head.readUInt16LE(6), head.readUInt16LE(8)]],
  ['image/webp', /^RIFF.{4}WEBP/s, webpSize],
]

/** By its bytes: a file's extension often lies, and servers refuse a wrong type. It decodes no more than it reads. */
export function headerOf({ data }: Image): ImageHeader | undefined {
  const bytesAt: BytesAt = (offset) => {
    const start = Math.floor(offset / 3) * 4
    const bytes = Buffer.from(data.slice(start, start + 2 * WINDOW), 'base64')
    return Buffer.concat([bytes.subarray(offset % 3)], WINDOW)
  }
  const head = bytesAt(0)
  const [media_type, , sizeOf] = FORMATS.find(([, start]) => start.test(head.toString('latin1'))) ?? []
  const size = sizeOf?.(head, bytesAt)
  return media_type && { media_type, size: size?.includes(0) ? undefined : size }
}
