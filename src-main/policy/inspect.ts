import { resolve } from 'node:path'
import { resolvePath } from '../workspace/paths'
import type { Policy } from './decide'
import type { Access, Effect, Request } from './request'

/** Finds out what policy needs to know of a call, so that the decision itself does no input or output. */
export async function inspectCall(
  { workspace }: Policy,
  tool: { name: string; effects: readonly Effect[] },
  { effects = tool.effects, paths = [], followLinks = true, ...rest }: Access,
): Promise<Request> {
  const resolved = await Promise.all(paths.map((path) => resolvePath(workspace, path, { followLinks })))
  return {
    tool: tool.name,
    effects,
    paths: resolved.map(({ absolute }) => absolute),
    spellings: paths.map((path) => resolve(workspace, path)),
    ...rest,
  }
}
