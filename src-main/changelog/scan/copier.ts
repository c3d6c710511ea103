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
import { basename, dirname, sep } from 'node:path'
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

const SMALL_BYTES = 64 * 1024

const piece = Buffer.allocUnsafeSlow(MB)

interface Digest {
  hash: string
  size: number
  /** All that a small file held. */
  whole: Buffer | undefined
}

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
  /** It writes one copy at a time. */
  private readonly temporaryName = basename(temporaryBeside('copy'))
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
      const read = digest(source)
      const copied = { hash: read.hash, saved: false }
      copied.saved = this.attempt(() => {
        if (!isSound(this.folder, read.hash)) copied.hash = this.write(source, read)
        return true
      })
      return copied
    } finally {
      closeSync(source)
    }
  }

  /** A large file is read again, and may have changed since, so its copy is named by what it holds. */
  private write(source: number, { hash: expected, size, whole }: Digest): string {
    const temporary = `${dirname(this.placeFor(expected))}${sep}${this.temporaryName}`
    this.takeRoom(size)
    const copy = openSync(temporary, 'wx', 0o600)
    try {
      let hash = expected
      try {
        if (whole) writeFileSync(copy, whole)
        else hash = digest(source, copy).hash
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

/** What it reads also goes to the open file `copy`. */
export function hashFile(path: string, copy?: number): string {
  const file = openSync(path, READ_FLAGS)
  try {
    return digest(file, copy).hash
  } finally {
    closeSync(file)
  }
}

function digest(file: number, copy?: number): Digest {
  const hash = createHash('sha256')
  let whole: Buffer | undefined
  for (let size = 0; ;) {
    const bytes = piece.subarray(0, readSync(file, piece, 0, piece.length, size))
    if (bytes.length === 0) return { hash: hash.digest('hex'), size, whole }
    hash.update(bytes)
    if (copy !== undefined) writeFileSync(copy, bytes)
    whole = size === 0 && bytes.length <= SMALL_BYTES ? Buffer.from(bytes) : undefined
    size += bytes.length
  }
}
