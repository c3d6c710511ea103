import { lstat } from 'node:fs/promises'
import { isAbsolute } from 'node:path'
import { Path } from '@shared/operation'
import { allItems } from '@shared/page'
import { z } from 'zod'
import { LoomError } from '../errors'
import { parseInput } from '../parse-input'
import { gone } from '../service/files/locate'
import type { Service } from '../service/service'
import { resolvePath, unlessCode } from '../workspace/paths'

const Request = z.strictObject({ workspace: Path, path: Path })

/** Where a file that the window names really is. It must exist, within a workspace that the user has opened. */
export async function workspaceFile(service: Service, request: unknown): Promise<string> {
  const { workspace, path } = parseInput(Request, request)
  const known = await allItems((query) => service.call('workspaces.list', query))
  if (!known.some((each) => each.path === workspace))
    throw new LoomError('invalid_input', `${workspace} is not one of your workspaces. Open it first.`)
  // With the dot, a folder called ~ is not the user's home.
  const found = isAbsolute(path) ? null : await resolvePath(workspace, `./${path}`, { followLinks: false })
  if (!found?.inside)
    throw new LoomError(
      'invalid_input',
      `${path} is outside the workspace. Look for it in your file manager.`,
    )
  if (!(await unlessCode(lstat(found.absolute), ['ENOENT', 'ENOTDIR']))) throw gone(path)
  return found.absolute
}
