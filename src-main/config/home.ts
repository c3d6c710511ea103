import { access, chmod, constants, mkdir, realpath, stat } from 'node:fs/promises'
import { dirname } from 'node:path'
import { LoomError, messageOf, systemCode, troubleWriting } from '../errors'
import { unlessCode } from '../workspace/paths'

const OTHERS_BITS = 0o077
const STICKY_BIT = 0o1000

/** Makes the home if need be, private to the user. Returns its real path. */
export async function prepareHome(home: string): Promise<string> {
  try {
    await mkdir(home, { recursive: true, mode: 0o700 }).catch((error: unknown) =>
      systemCode(error) === 'ENOENT' ? makeEach(home) : Promise.reject(error),
    )
    await access(home, constants.R_OK | constants.W_OK)
    await makePrivate(home)
    return await realpath(home)
  } catch (error) {
    const trouble = troubleWriting(error)
    const cause = systemCode(error) === 'EEXIST' ? 'it is not a folder' : messageOf(error)
    const why = trouble === undefined ? `${cause}. Set` : `${trouble} Or set`
    throw new LoomError(
      'bad_config',
      `Loom cannot keep its files in ${home}: ${why} LOOM_HOME to a folder that you can write to.`,
      { cause: error },
    )
  }
}

/** Node's recursive mkdir says ENOENT where the disk is read-only or full. This meets the real cause. */
async function makeEach(folder: string): Promise<void> {
  const above = dirname(folder)
  if (above !== folder && !(await unlessCode(stat(above), ['ENOENT']))) await makeEach(above)
  await mkdir(folder, { mode: 0o700 })
}

async function makePrivate(home: string): Promise<void> {
  const { mode, uid } = await stat(home)
  // A shared folder such as /tmp, or another user's, is not Loom's to close.
  if (!(mode & OTHERS_BITS) || mode & STICKY_BIT || uid !== process.getuid?.()) return
  // FAT and some network drives have no permission bits.
  await unlessCode(chmod(home, 0o700), ['EPERM', 'ENOTSUP'])
}
