import { randomBytes } from 'node:crypto'
import { writeFile, mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { messageOf } from '../errors'
import { hideKeys } from '../known-keys'
import { MB } from '../workspace/file-state'

const LOG_TAIL_BYTES = MB
const NEWLINE = 0x0a

/** How far a cut may move to fall between two lines. */
const CUT_SLACK_BYTES = 500

/** Keeps a command's output within fixed bounds, and saves it to a file where the model cannot be given all. */
export class OutputLog {
  private readonly folder: string
  private readonly headMb: number
  private readonly head: Buffer[] = []
  private readonly tail: Buffer[] = []
  private headBytes = 0
  private tailBytes = 0
  private totalBytes = 0

  constructor(folder: string, headMb = 10) {
    this.folder = folder
    this.headMb = headMb
  }

  get isEmpty(): boolean {
    return this.totalBytes === 0
  }

  append(text: string): void {
    if (text === '') return
    const bytes = Buffer.from(hideKeys(text))
    this.totalBytes += bytes.length
    if (this.headBytes < this.headMb * MB) {
      this.head.push(bytes)
      this.headBytes += bytes.length
      return
    }
    this.tail.push(bytes)
    this.tailBytes += bytes.length
    while (this.tailBytes - (this.tail[0]?.length ?? 0) >= LOG_TAIL_BYTES)
      this.tailBytes -= this.tail.shift()?.length ?? 0
  }

  /** All of the output if it fits in `limit` bytes, else its start and end around a note on where the rest is. */
  async finish(limit: number): Promise<string> {
    const dropped = this.totalBytes - this.headBytes - this.tailBytes
    const gap = dropped > 0 ? [Buffer.from(`\n[… ${dropped} bytes not kept …]\n`)] : []
    const kept = Buffer.concat([...this.head, ...gap, ...this.tail])
    if (kept.length <= limit) return kept.toString()

    const where = await this.save(kept, dropped > 0)
    const room = limit - Buffer.byteLength(where) - 100
    const start = kept.subarray(0, cutBefore(kept, Math.floor(room / 3)))
    const end = kept.subarray(cutAfter(kept, kept.length - (room - start.length)))
    const note = `[… ${this.totalBytes - start.length - end.length} bytes left out. ${where} …]`
    return `${start.toString().replace(/\n$/, '')}\n${note}\n${end.toString()}`
  }

  private async save(content: Buffer, shortened: boolean): Promise<string> {
    const path = join(this.folder, `command-${randomBytes(4).toString('hex')}.log`)
    try {
      await mkdir(this.folder, { recursive: true, mode: 0o700 })
      // Again, since a very long line comes in pieces.
      await writeFile(path, hideKeys(content.toString()), { mode: 0o600 })
      return `${shortened ? `The first ${this.headMb} MB and the last 1 MB are` : 'The full output is'} in ${path}`
    } catch (error) {
      return `The full output could not be saved: ${messageOf(error)}`
    }
  }
}

function cutBefore(bytes: Buffer, limit: number): number {
  const lineEnd = bytes.lastIndexOf(NEWLINE, limit - 1) + 1
  if (lineEnd > 0 && limit - lineEnd <= CUT_SLACK_BYTES) return lineEnd
  return insideCharacter(bytes, limit) ? cutBefore(bytes, limit - 1) : limit
}

function cutAfter(bytes: Buffer, limit: number): number {
  const lineStart = bytes.indexOf(NEWLINE, limit - 1) + 1
  if (lineStart > 0 && lineStart - limit <= CUT_SLACK_BYTES) return lineStart
  return insideCharacter(bytes, limit) ? cutAfter(bytes, limit + 1) : limit
}

function insideCharacter(bytes: Buffer, index: number): boolean {
  return ((bytes[index] ?? 0) & 0xc0) === 0x80
}
