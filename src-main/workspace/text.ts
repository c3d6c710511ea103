/// <reference lib="es2024.string" />
import { isUtf8 } from 'node:buffer'
import { StringDecoder } from 'node:string_decoder'
import { codePoint } from '@shared/words'
import { LoomError } from '../errors'
import { Pacer } from './pacer'
import { decodeWithStrays, encodeWithStrays, isMostlyUtf8 } from './stray-bytes'

export interface TextEncoding {
  /** Such as `UTF-8`, `UTF-16LE` or `windows-1252`. */
  name: string
  bom: boolean
  /** UTF-8 in which some bytes are not valid. */
  strays?: boolean
}

export interface DecodedText {
  /** With its own line endings, and without the byte order mark. */
  text: string
  encoding: TextEncoding
}

export const UTF8: TextEncoding = { name: 'UTF-8', bom: false }

const SNIFF_BYTES = 8000
const CONTROLS = /[\0-\x06\x0e-\x19\x1c-\x1f]/g
/** The share of control characters past which bytes are not taken for text. */
const MOST_CONTROLS = 0.03
const HALF_CHARACTER = /\p{Surrogate}/u

/** UTF-32LE comes before UTF-16LE, whose mark starts the same. */
const MARKS = new Map([
  ['UTF-8', Buffer.of(0xef, 0xbb, 0xbf)],
  ['UTF-32LE', Buffer.of(0xff, 0xfe, 0, 0)],
  ['UTF-32BE', Buffer.of(0, 0, 0xfe, 0xff)],
  ['UTF-16LE', Buffer.of(0xff, 0xfe)],
  ['UTF-16BE', Buffer.of(0xfe, 0xff)],
])

/** Undefined for a binary. Encoding the result always gives the same bytes again. */
export async function decodeText(bytes: Buffer): Promise<DecodedText | undefined> {
  const [name, mark] = [...MARKS].find(([, mark]) => mark.equals(bytes.subarray(0, mark.length))) ?? []
  const body = bytes.subarray(mark?.length ?? 0)
  const head = body.subarray(0, SNIFF_BYTES)
  if (name !== undefined && name !== 'UTF-8') return decodeExactly(body, { name, bom: true })

  const utf8 = { ...UTF8, bom: mark !== undefined }
  const noisy = (head.toString('latin1').match(CONTROLS)?.length ?? 0) > head.length * MOST_CONTROLS
  // A stray zero, as a crash or an export leaves one, does not make a text binary.
  if (isUtf8(body) && !(noisy && head.includes(0))) return { text: body.toString(), encoding: utf8 }
  if (head.includes(0)) return mark ? undefined : decodeUnmarkedUtf16(body)
  if (noisy) return undefined
  if (mark || isMostlyUtf8(body)) return { text: decodeWithStrays(body), encoding: { ...utf8, strays: true } }
  const { likelyCodePages } = await import('./code-pages')
  for (const page of await likelyCodePages(body)) {
    const decoded = await decodeExactly(body, { name: page, bom: false })
    if (decoded) return decoded
  }
  return undefined
}

export async function encodeText(text: string, encoding: TextEncoding): Promise<Buffer> {
  const half = text.isWellFormed() ? undefined : HALF_CHARACTER.exec(text)?.[0]
  if (half) throw new LoomError('tool_failed', `The text has half of a character, ${codePoint(half)}.`)
  const body = await encodeBody(text, encoding)
  const mark = encoding.bom ? MARKS.get(encoding.name) : undefined
  return mark ? Buffer.concat([mark, body]) : body
}

/** For showing a file too large to hold, piece by piece. What is not valid becomes U+FFFD. */
export async function* decodePieces(
  pieces: AsyncIterable<Buffer>,
  encoding: TextEncoding,
): AsyncGenerator<string> {
  const decoder =
    encoding.name === 'UTF-8'
      ? new StringDecoder()
      : (await import('iconv-lite')).default.getDecoder(encoding.name, { stripBOM: false })
  let skip = encoding.bom ? 1 : 0
  for await (const piece of pieces) {
    yield decoder.write(piece).slice(skip)
    skip = 0
  }
  yield decoder.end() ?? ''
}

async function encodeBody(text: string, { name, strays }: TextEncoding): Promise<Buffer> {
  if (name === 'UTF-8') return strays ? encodeWithStrays(text) : Buffer.from(text)
  const { default: iconv } = await import('iconv-lite')
  const pacer = new Pacer()
  const bytes = iconv.encode(text, name, { addBOM: false })
  if (pacer.due) await pacer.rest()
  const kept = iconv.decode(bytes, name, { stripBOM: false })
  if (kept === text && (name.startsWith('UTF') || !text.includes('\ufffd'))) return bytes

  let index = 0
  while (text[index] === kept[index] && text[index] !== '\ufffd') index++
  const [lost = ''] = text.slice(index, index + 2)
  throw new LoomError(
    'tool_failed',
    `The file is saved as ${name}, which cannot hold "${lost}" (${codePoint(lost)}). ` +
      'Use another character or an escape, or convert the file to UTF-8 first.',
  )
}

async function decodeExactly(body: Buffer, encoding: TextEncoding): Promise<DecodedText | undefined> {
  const { default: iconv } = await import('iconv-lite')
  const pacer = new Pacer()
  const text = iconv.decode(body, encoding.name, { stripBOM: false })
  if (pacer.due) await pacer.rest()
  if (text.slice(0, SNIFF_BYTES).includes('\0') || !text.isWellFormed()) return undefined
  if (!encoding.name.startsWith('UTF') && text.includes('\ufffd')) return undefined
  return iconv.encode(text, encoding.name, { addBOM: false }).equals(body) ? { text, encoding } : undefined
}

/** Its zero bytes are the upper halves of ASCII characters, and what it spells looks like writing. */
async function decodeUnmarkedUtf16(bytes: Buffer): Promise<DecodedText | undefined> {
  const oddZeros = bytes
    .subarray(0, SNIFF_BYTES)
    .reduce((balance, byte, index) => (byte === 0 ? balance + (index % 2 ? 1 : -1) : balance), 0)
  const decoded = await decodeExactly(bytes, { name: oddZeros > 0 ? 'UTF-16LE' : 'UTF-16BE', bom: false })
  const head = decoded?.text.slice(0, SNIFF_BYTES)
  if (!head || head.match(CONTROLS) || /\p{Cn}/u.test(head)) return undefined
  const ascii = head.match(/[\t\n\r -~]/g)?.length ?? 0
  return ascii >= head.length / 2 || head.includes('\n') ? decoded : undefined
}
