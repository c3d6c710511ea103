import { stat } from 'node:fs/promises'
import { isProcessPath } from '@shared/process-definition'
import { resolvePath, unlessCode } from '../../workspace/paths'

/** The absolute path of what exists there, from the current folder or else from the workspace. */
export async function existingPath(given: string, workspace: string): Promise<string | undefined> {
  for (const start of [process.cwd(), workspace]) {
    const { absolute } = await resolvePath(start, given)
    if (await unlessCode(stat(absolute), ['ENOENT', 'ENOTDIR', 'ENAMETOOLONG'])) return absolute
  }
  return undefined
}

/** A name stays as it is. A path becomes absolute, since the engine would start it at the workspace alone. */
export async function commandLineRef(given: string, workspace: string): Promise<string> {
  if (!isProcessPath(given)) return given
  return (await existingPath(given, workspace)) ?? (await resolvePath(process.cwd(), given)).absolute
}
