import { createCipheriv, randomBytes, randomUUID } from 'node:crypto'
import { closeSync, openSync, readSync, unlinkSync, writeSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { systemCode } from '../errors'

/** A file's room is freed once all that it holds is dropped. */
const FILE_BYTES = 8 * 1024 * 1024

export interface Spilled {
  read(): Buffer
  drop(): void
}

interface SpillFile {
  descriptor: number
  size: number
  pieces: number
}

/**
 * Keeps bytes out of memory, in temporary files that have no name and so end with the process. They are encrypted
 * with keys that only memory holds, so that a deleted session leaves no trace on the disk.
 */
export class Spill {
  private file: SpillFile | undefined

  /** Undefined where the disk does not take them. */
  put(bytes: Buffer): Spilled | undefined {
    const key = randomBytes(32)
    // In this mode, the same step decrypts. A key serves one piece, so the counter may start at zero.
    const crypt = (data: Buffer): Buffer => createCipheriv('aes-256-ctr', key, Buffer.alloc(16)).update(data)
    const file = this.write(crypt(bytes))
    if (!file) return undefined
    const { length } = bytes
    const position = file.size
    file.size += length
    file.pieces++
    return {
      read() {
        const data = Buffer.alloc(length)
        readSync(file.descriptor, data, 0, length, position)
        return crypt(data)
      },
      drop: () => {
        file.pieces--
        this.closeIfEmpty(file)
      },
    }
  }

  private write(data: Buffer): SpillFile | undefined {
    try {
      if (!this.file || this.file.size >= FILE_BYTES) {
        const path = join(tmpdir(), `loom-events-${randomUUID()}`)
        this.file = { descriptor: openSync(path, 'wx+', 0o600), size: 0, pieces: 0 }
        unlinkSync(path)
      }
      const { descriptor, size } = this.file
      if (writeSync(descriptor, data, 0, data.length, size) === data.length) return this.file
    } catch (error) {
      if (systemCode(error) === undefined) throw error
    }
    if (this.file) this.closeIfEmpty(this.file)
    return undefined
  }

  private closeIfEmpty(file: SpillFile): void {
    if (file.pieces > 0) return
    if (this.file === file) this.file = undefined
    closeSync(file.descriptor)
  }
}
