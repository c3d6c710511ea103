import { createReadStream } from 'node:fs'
import { mkdir, readdir } from 'node:fs/promises'
import { sizeInWords } from '@shared/words'
import { LoomError, messageOf } from '../../errors'
import { MB } from '../../workspace/file-state'

export const LIMITS = { packages: 1000, files: 50_000, bytes: 500 * MB }

/** Small, since zeros inflate a thousandfold, and that holds up the thread. */
const READ_BYTES = 16 * 1024
/** As with npm, links and devices are left out. */
const FILE_TYPES = ['File', 'OldFile', 'ContiguousFile']

export function tooMuch(what: string): LoomError {
  return new LoomError(
    'invalid_input',
    `The package's dependencies come to more than ${what}, which is Loom's limit. Use fewer or smaller ones.`,
  )
}

/** What all of a package's dependencies have taken so far. */
export class Room {
  private files = 0
  private bytes = 0

  take(bytes: number): void {
    if (++this.files > LIMITS.files) throw tooMuch(`${LIMITS.files.toLocaleString('en-US')} files`)
    if ((this.bytes += bytes) > LIMITS.bytes) throw tooMuch(sizeInWords(LIMITS.bytes))
  }
}

/** Unpacks an npm archive, whose files all lie in one folder. */
export async function unpack(
  { file, name }: { file: string; name: string },
  folder: string,
  room: Room,
  signal: AbortSignal,
): Promise<void> {
  const { Unpack } = await import('tar')
  await mkdir(folder, { recursive: true })
  let failure: unknown
  const unpacker = new Unpack({
    ...{ cwd: folder, strip: 1, strict: true, preserveOwner: false, noMtime: true, fmode: 0o644 },
    filter(_, entry) {
      if (failure !== undefined || !('type' in entry) || !FILE_TYPES.includes(entry.type)) return false
      // Some archives have files that not even their owner may read.
      entry.mode = ((entry.mode ?? 0) & 0o111) | 0o644
      try {
        room.take(entry.size)
      } catch (error) {
        failure = error
      }
      return failure === undefined
    },
  })
  const ended = new Promise<void>((resolve) => {
    unpacker.on('close', resolve).on('error', (error) => {
      failure ??= error
      resolve()
    })
  })
  for await (const chunk of createReadStream(file, { highWaterMark: READ_BYTES }) as AsyncIterable<Buffer>) {
    if (failure !== undefined || signal.aborted) break
    if (!unpacker.write(chunk))
      await Promise.race([ended, new Promise((resolve) => unpacker.once('drain', resolve))])
  }
  unpacker.end()
  await ended
  signal.throwIfAborted()
  if (failure === undefined && (await readdir(folder)).length > 0) return
  failure ??= new LoomError(
    'invalid_input',
    `The archive of the dependency ${name} has no folder with files in it. Make it with "npm pack".`,
  )
  if (failure instanceof LoomError) throw failure
  const message = `Could not unpack the dependency ${name} (${messageOf(failure)}). Check the disk, or use another version.`
  throw new LoomError('download_failed', message, { cause: failure })
}
