import { lstat } from 'node:fs/promises'
import { resolve } from 'node:path'
import { findShell } from '../shell/shell'
import { isInside, resolvePath, unlessCode } from '../workspace/paths'
import { UNREADABLE } from './find-files'
import type { Policy } from './policy'
import type { Access, Effect, Request } from './request'
import { findSensitiveFiles } from './sensitive'

/** Finds out what policy needs to know of a call, so that the decision itself does no input or output. */
export async function inspectCall(
  policy: Policy,
  tool: { name: string; effects: readonly Effect[] },
  { effects = tool.effects, paths = [], followLinks = true, ...rest }: Access,
): Promise<Request> {
  const { workspace } = policy
  const resolved = await Promise.all(paths.map((path) => resolvePath(workspace, path, { followLinks })))
  const request = {
    tool: tool.name,
    effects,
    paths: resolved.map(({ absolute }) => absolute),
    spellings: paths.map((path) => resolve(workspace, path)),
    ...rest,
  }
  if (rest.command === undefined) {
    return followLinks
      ? request
      : { ...request, holds: await sensitiveIn(request.paths.filter((path) => isInside(workspace, path))) }
  }

  const { inspectCommand } = await import('./commands/inspect-command')
  // git_command quotes its words for policy in the POSIX way, whatever the shell.
  const isPowerShell = tool.name !== 'git_command' && (await findShell()).kind === 'powershell'
  const parts = await inspectCommand(policy, rest.command, isPowerShell ? 'powershell' : 'bash')
  return { ...request, parts, ...(parts.every(({ need }) => need === 'nothing') && { effects: ['reads'] }) }
}

async function sensitiveIn(paths: string[]): Promise<string[]> {
  const found = paths.map(async (path) =>
    (await unlessCode(lstat(path), UNREADABLE))?.isDirectory() ? findSensitiveFiles(path) : [],
  )
  return (await Promise.all(found)).flat()
}
