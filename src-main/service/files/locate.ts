import type { Stats } from 'node:fs'
import { LoomError } from '../../errors'
import { statIfPresent } from '../../workspace/file-state'
import { type ResolvedPath, resolvePath } from '../../workspace/paths'

export type Located = ResolvedPath & { stats: Stats }

/** Where a relative path really leads. Throws where that is outside the workspace. */
export async function placeInside(workspace: string, path: string): Promise<ResolvedPath> {
  // With the dot, a folder called ~ is not the user's home.
  const found = await resolvePath(workspace, `./${path}`)
  if (!found.inside)
    throw new LoomError('blocked', `${path} leads out of the workspace. Put the file itself in its place.`)
  return found
}

/** Undefined where nothing is there. Throws where it is no file of the workspace. */
export async function locate(workspace: string, path: string): Promise<Located | undefined> {
  const found = await placeInside(workspace, path)
  const stats = await statIfPresent(found.absolute)
  if (stats && !stats.isFile())
    throw new LoomError('invalid_input', `${path} is not a file. Look at it in your file manager.`)
  return stats && { ...found, stats }
}

export async function locateExisting(workspace: string, path: string): Promise<Located> {
  const found = await locate(workspace, path)
  if (!found) throw gone(path)
  return found
}

export function gone(path: string): LoomError {
  return new LoomError('not_found', `${path} is no longer there. It was moved, deleted or undone.`)
}
