import { toLf } from '../../workspace/lines'
import { documentKind, isKnownBinary } from '../files/file-kind'
import { decodeBody } from './charset'
import { type Page, readPage } from './page'

const HTML_TYPE = /^\s*(text\/html|application\/xhtml\+xml)/i
const VAGUE_TYPE = /^\s*($|;|(application|binary)\/octet-stream|application\/unknown|\*\/\*)/i
const HTML_START = /^\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|head|body|title|!--)/i

export type Content =
  | ({ kind: 'text'; isPage: boolean } & Page)
  | { kind: 'pdf' | 'image' | 'binary'; type: string; bytes: Uint8Array }

/** The bytes have the last word, since servers often name the wrong type. */
export async function readContent(body: Uint8Array, type: string, url: string): Promise<Content> {
  const bytes = Buffer.from(body.buffer, body.byteOffset, body.length)
  const kind = documentKind(bytes, /^\s*application\/pdf/i.test(type) ? 'download.pdf' : '')
  if (kind === 'pdf' || kind === 'image') return { kind, type, bytes: body }
  const vague = VAGUE_TYPE.test(type)
  const mayBeHtml = HTML_TYPE.test(type) || (vague && HTML_START.test(bytes.toString('utf8', 0, 512)))
  const text = isKnownBinary(bytes) ? undefined : await decodeBody(bytes, type, mayBeHtml)
  if (text === undefined) return { kind: 'binary', type: type.split(';')[0] ?? '', bytes: body }
  // Small servers label everything as HTML, JSON too.
  const isPage = mayBeHtml && /<[a-z!]/i.test(text) && !/^\s*(\{\s*"|\[\s*[{"])/.test(text)
  return { kind: 'text', isPage, ...(isPage ? readPage(text, url) : { title: '', text: toLf(text) }) }
}
