import { createReadStream } from 'node:fs'
import { buffer } from 'node:stream/consumers'
import { decodePieces, type TextEncoding } from '../../workspace/text'
import { type LinePage, type PageRequest, readPage } from './line-page'

const SAMPLE_BYTES = 64 * 1024
const PIECE_BYTES = 512 * 1024

/** Ends between two lines where it can, as half of a character would mislead the choice of encoding. */
export async function sampleOf(path: string): Promise<Buffer> {
  const head = await buffer(createReadStream(path, { end: SAMPLE_BYTES - 1 }))
  const newline = head.lastIndexOf('\n')
  if (newline < SAMPLE_BYTES / 2) return head
  // A zero beside the newline means wide characters, which lie on multiples of up to four bytes.
  const wide = head[newline - 1] === 0 || head[newline + 1] === 0
  return head.subarray(0, wide ? newline - (newline % 4) : newline)
}

export async function readLargePage(
  path: string,
  encoding: TextEncoding,
  request: PageRequest,
  signal: AbortSignal,
): Promise<LinePage> {
  const piecesFrom = (start: number): AsyncIterable<Buffer> =>
    createReadStream(path, { start, highWaterMark: PIECE_BYTES, signal })
  // In wide characters, the byte of a newline can be part of something else.
  const wide = /^UTF-(16|32)/.test(encoding.name)
  const { start, skipped } = wide ? { start: 0, skipped: 0 } : await skipLines(piecesFrom(0), request)
  const text = decodePieces(piecesFrom(start), { ...encoding, bom: encoding.bom && start === 0 })
  return readPage(text, request, skipped)
}

/** Counting bytes is several times quicker than decoding them. */
async function skipLines(
  pieces: AsyncIterable<Buffer>,
  { offset, newline }: PageRequest,
): Promise<{ start: number; skipped: number }> {
  let [start, skipped, position] = [0, 0, 0]
  for await (const piece of pieces) {
    const bytes = piece.toString('latin1')
    for (
      let at = bytes.indexOf(newline);
      at !== -1 && skipped < offset - 1;
      at = bytes.indexOf(newline, at + 1)
    ) {
      skipped++
      start = position + at + 1
    }
    if (skipped === offset - 1) break
    position += piece.length
  }
  return { start, skipped }
}
