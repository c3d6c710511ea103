import sniffEncoding from 'html-encoding-sniffer'
import iconv from 'iconv-lite'
import { decodeText } from '../../workspace/text'

const UNDECLARED = 'undeclared'
const HEAD_BYTES = 64 * 1024
const XML_DECLARATION = /^<\?xml[^>]{1,100}encoding=["']([\w-]+)/

/** By its mark, its header or its own declaration, in that order, and else by a guess. Undefined for a binary. */
export async function decodeBody(bytes: Buffer, type: string, isHtml: boolean): Promise<string | undefined> {
  const head = bytes.toString('latin1', 0, HEAD_BYTES)
  const declared = (start: number, length: number, label?: string): string =>
    sniffEncoding(bytes.subarray(start, start + length), {
      transportLayerEncodingLabel: label,
      defaultEncoding: UNDECLARED,
    })
  const encoding = [
    declared(0, 3, /charset\s*=\s*["']?([^\s"';,]+)/i.exec(type)?.[1]),
    isHtml && declared(0, 1024),
    // Browsers also heed a declaration that comes later than the standard allows.
    isHtml && declared(Math.max(0, head.search(/<meta[^<>]{1,200}charset/i)), 1024),
    declared(0, 0, XML_DECLARATION.exec(head)?.[1]?.replace(/^utf-16.*/i, 'utf-8')),
  ].find((name) => name && iconv.encodingExists(name))
  if (!encoding) return (await decodeText(bytes))?.text
  const text = iconv.decode(bytes, encoding)
  // Some servers put a charset on every type.
  return text.includes('\0') && !isHtml ? (await decodeText(bytes))?.text : text
}
