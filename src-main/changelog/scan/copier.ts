import { createHash } from 'node:crypto'
import {
  closeSync,
  constants,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  statfsSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { dirname } from 'node:path'
import { temporaryBeside } from '../../workspace/atomic-write'
import { MB } from '../../workspace/file-state'
import { cannotSave, copyPath } from '../snapshots'

/** A flush takes milliseconds on some systems. Past these, a look leaves it to the system, as git does. */
const FLUSHED_COPIES = 100

/** Left free, so that the database can still record what happened. */
const RESERVE_BYTES = 256 * MB
const RESERVE_SHARE = 0.05

// Something else may have the name by now: a link must not be followed, nor a pipe waited for.
const READ_FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK

const piece = Buffer.allocUnsafeSlow(MB)

export interface Copied {
  hash: string
  saved: boolean
}

/** Saves files into the snapshots during one look, in pieces, so that memory stays bounded. */
export class Copier {
  /** Why a copy could not be saved. The others are still tried. */
  failure: string | undefined
  private readonly folder: string
  private readonly madeFolders = new Set<string>()
  private room: number | undefined
  private copies = 0

  constructor(folder: string) {
    this.folder = folder
  }

  has(hash: string, size: number): boolean {
    return this.attempt(() => statSync(copyPath(this.folder, hash), { throwIfNoEntry: false })?.size === size)
  }

  /** Throws only if the file cannot be read. */
  copy(path: string): Copied {
    const source = openSync(path, READ_FLAGS)
    try {
      const copied = { ...digest(source), saved: false }
      const { hash, size } = copied
      copied.saved = this.attempt(() => {
        if (isSound(this.folder, hash)) return true
        // The file may have changed since it was hashed, so the copy is named by what it holds.
        copied.hash = this.write(source, hash, size)
        return true
      })
      return copied
    } finally {
      closeSync(source)
    }
  }

  private write(source: number, expected: string, size: number): string {
    const temporary = temporaryBeside(this.placeFor(expected))
    this.takeRoom(size)
    const copy = openSync(temporary, 'wx', 0o600)
    try {
      let hash: string
      try {
        hash = digest(source, (bytes) => writeFileSync(copy, bytes)).hash
        if (++this.copies <= FLUSHED_COPIES) fsyncSync(copy)
      } finally {
        closeSync(copy)
      }
      renameSync(temporary, this.placeFor(hash))
      return hash
    } catch (error) {
      rmSync(temporary, { force: true })
      throw error
    }
  }

  private placeFor(hash: string): string {
    const path = copyPath(this.folder, hash)
    if (!this.madeFolders.has(dirname(path))) mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
    this.madeFolders.add(dirname(path))
    return path
  }

  private takeRoom(size: number): void {
    if (this.room === undefined) {
      const { bavail, blocks, bsize } = statfsSync(this.folder)
      // Some network drives report no size at all.
      const reserve = Math.min(RESERVE_BYTES, blocks * bsize * RESERVE_SHARE)
      this.room = blocks === 0 ? Infinity : bavail * bsize - reserve
    }
    if (size > this.room) throw new Error('the disk is nearly full')
    this.room -= size
  }

  private attempt(work: () => boolean): boolean {
    try {
      return work()
    } catch (error) {
      this.failure ??= cannotSave(this.folder, error)
      return false
    }
  }
}

/** Whether a copy is there, and matches its hash. */
export function isSound(folder: string, hash: string): boolean {
  const path = copyPath(folder, hash)
  return existsSync(path) && hashFile(path) === hash
}

export function hashFile(path: string): string {
  const file = openSync(path, READ_FLAGS)
  try {
    return digest(file).hash
  } finally {
    closeSync(file)
  }
}

function digest(file: number, onPiece?: (bytes: Buffer) => void): { hash: string; size: number } {
  const hash = createHash('sha256')
  for (let size = 0; ;) {
    const bytes = piece.subarray(0, readSync(file, piece, 0, piece.length, size))
    if (bytes.length === 0) return { hash: hash.digest('hex'), size }
    hash.update(bytes)
    onPiece?.(bytes)
    size += bytes.length
  }
}
