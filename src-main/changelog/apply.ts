import { chmod, mkdir, rmdir, symlink, unlink } from 'node:fs/promises'
import { dirname } from 'node:path'
import { LoomError } from '../errors'
import { writeAtomic } from '../workspace/atomic-write'
import { type FileWrite, modesDiffer, readState, sameContent } from '../workspace/file-state'

/** The only code that changes a user's files. It refuses a path that no longer holds what was expected. */
export async function applyWrite({ path, before, after }: FileWrite, temporary?: string): Promise<void> {
  const current = await readState(path)
  if (!sameContent(current, before) || modesDiffer(current, before)) {
    throw new LoomError('stale_file', `${path} was changed by something else at the same moment. Try again.`)
  }

  const replacedInPlace = current.type === after.type && after.type !== 'symlink'
  if (current.type !== 'absent' && !replacedInPlace)
    await (current.type === 'directory' ? rmdir : unlink)(path)
  if (after.type === 'absent') return

  await mkdir(after.type === 'directory' ? path : dirname(path), { recursive: true })
  if (after.type === 'file') await writeAtomic(path, after.bytes, { mode: after.mode, temporary })
  else if (after.type === 'symlink') await symlink(after.target, path)
  else if (after.mode !== undefined) await chmod(path, after.mode)
}
