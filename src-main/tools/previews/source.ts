import { constants } from 'node:fs'
import { open } from 'node:fs/promises'
import { MB } from '../../workspace/file-state'
import { toLf } from '../../workspace/lines'
import { decodeText } from '../../workspace/text'
import { refusal } from '../refusal'
import type { Limits } from './preview'

export const MAX_BYTES = 50 * MB

/** What the window draws without a wait. */
export const PREVIEW_LIMITS: Limits = {
  characters: 100_000,
  cells: 10_000,
  rows: 500,
  columns: 50,
  sections: 50,
}

/** Up to `most` bytes. A pipe or a link that has taken the file's place since it was looked at is not read. */
export async function readRegular(path: string, most = MAX_BYTES): Promise<Buffer> {
  const handle = await open(path, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW)
  try {
    const stats = await handle.stat()
    if (!stats.isFile()) throw refusal('It is not a regular file.')
    const bytes = Buffer.allocUnsafeSlow(Math.min(stats.size, most))
    let filled = 0
    while (filled < bytes.length) {
      const { bytesRead } = await handle.read(bytes, filled, bytes.length - filled, filled)
      if (bytesRead === 0) break
      filled += bytesRead
    }
    return bytes.subarray(0, filled)
  } finally {
    await handle.close()
  }
}

/** Undefined for a binary. */
export async function textAt(
  path: string,
  most: number,
): Promise<{ text: string; encoding: string } | undefined> {
  const decoded = await decodeText(await readRegular(path, most))
  return decoded && { text: toLf(decoded.text), encoding: decoded.encoding.name }
}
