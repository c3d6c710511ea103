import { lstat } from 'node:fs/promises'
import { resolve } from 'node:path'
import { findShell } from '../shell/shell'
import { isInside, resolvePath, unlessCode } from '../workspace/paths'
import { findFiles, UNREADABLE } from './find-files'
import { isHookScript } from './guards'
import type { Policy } from './policy'
import type { Access, Effect, Request } from './request'
import { closedByRule } from './rules'
import { isSensitive } from './sensitive'

/** Finds out what policy needs to know of a call, so that the decision itself does no input or output. */
export async function inspectCall(
  policy: Policy,
  tool: { name: string; effects: readonly Effect[]; foreign?: string },
  { effects = tool.effects, paths = [], followLinks = true, ...rest }: Access,
): Promise<Request> {
  const { workspace } = policy
  const resolved = await Promise.all(paths.map((path) => resolvePath(workspace, path, { followLinks })))
  const request = {
    tool: tool.name,
    effects,
    ...(tool.foreign && { foreign: tool.foreign }),
    paths: resolved.map(({ absolute }) => absolute),
    spellings: paths.map((path) => resolve(workspace, path)),
    ...rest,
  }
  if (rest.command === undefined) {
    return followLinks
      ? request
      : {
          ...request,
          holds: await guardedIn(
            policy,
            request.paths.filter((path) => isInside(workspace, path)),
          ),
        }
  }

  const { inspectCommand } = await import('./commands/inspect-command')
  // git_command quotes its words for policy in the POSIX way, whatever the shell.
  const isPowerShell = tool.name !== 'git_command' && (await findShell()).kind === 'powershell'
  const parts = await inspectCommand(
    policy,
    rest.command,
    isPowerShell ? 'powershell' : 'bash',
    rest.unsandboxed,
  )
  return { ...request, parts, ...(parts.every(({ need }) => need === 'nothing') && { effects: ['reads'] }) }
}

async function guardedIn(policy: Policy, paths: string[]): Promise<string[]> {
  const isClosed = closedByRule(policy, 'writes')
  const isGuarded = (path: string): boolean =>
    isSensitive(path) || isClosed(path) || isHookScript(policy, path)
  const found = paths.map(async (path) =>
    (await unlessCode(lstat(path), UNREADABLE))?.isDirectory()
      ? (await findFiles(path, isGuarded)).files
      : [],
  )
  return (await Promise.all(found)).flat()
}
