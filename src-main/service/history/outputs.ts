import { constants, cp, lstat, readdir, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { LoomError, messageOf } from '../../errors'
import { unlessCode } from '../../workspace/paths'

/** Holds the outputs that were too long for the model. Made on first use. */
export function outputFolderOf(home: string, sessionId: string): string {
  return join(home, 'outputs', sessionId)
}

export async function copyOutputs(from: string, to: string): Promise<void> {
  await unlessCode(cp(from, to, { recursive: true, mode: constants.COPYFILE_FICLONE }), ['ENOENT'])
}

/** Returns the bytes freed. */
export async function removeOutputs(folder: string): Promise<number> {
  try {
    let bytes = 0
    for (const name of (await unlessCode(readdir(folder, { recursive: true }), ['ENOENT'])) ?? []) {
      const stats = await lstat(join(folder, name))
      if (stats.isFile()) bytes += stats.size
    }
    await rm(folder, { recursive: true, force: true, maxRetries: 3 })
    return bytes
  } catch (error) {
    const message = `The session is gone, but its outputs are not: ${messageOf(error)}. Remove ${folder} by hand.`
    throw new LoomError('storage', message, { cause: error })
  }
}
