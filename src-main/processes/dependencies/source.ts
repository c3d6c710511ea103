import { realpath, stat } from 'node:fs/promises'
import validRange from 'semver/ranges/valid.js'
import { LoomError } from '../../errors'
import { resolvePath, unlessCode } from '../../workspace/paths'

const NAME = /^(@[\w~-][\w.~-]*\/)?[\w~-][\w.~-]*$/
const TAG = /^[a-z][\w.-]*$/i

export interface Dependency {
  name: string
  range: string
}

/** `name` is the registry's, which an alias makes differ from the folder's. `range` may be a tag. */
export type Source =
  | ({ type: 'registry' } & Dependency)
  | { type: 'folder' | 'archive'; path: string }
  | { type: 'url'; url: string }

/** Where the package.json lies that names a dependency, if that was in the review. */
export interface Reviewed {
  root: string
  base: string
}

/** What a dependency asks for is not in the review, so it may come from the registry alone. */
export async function sourceOf({ name, range }: Dependency, reviewed?: Reviewed): Promise<Source> {
  const refuse = (why: string): LoomError =>
    new LoomError('invalid_input', `Loom does not install the dependency "${name}" (${range}): ${why}`)
  const alias = /^npm:(@?[^@]+)(?:@(.*))?$/s.exec(range)
  const wanted = alias ? { name: alias[1] ?? '', range: alias[2] ?? '' } : { name, range }
  if (![name, wanted.name].every((each) => NAME.test(each) && each.length <= 214))
    throw refuse('that is no name of an npm package. Correct it in package.json.')
  const isLocal = /^(file:|\.\.?[\\/])|^[^:]*\.(tgz|tar|tar\.gz)$/i.test(range)
  if (!isLocal && (validRange(wanted.range, { loose: true }) !== null || TAG.test(wanted.range)))
    return { type: 'registry', ...wanted }
  if (!reviewed) throw refuse('a dependency of a dependency must come from the registry.')
  if (/^https?:\/\/[^#]*\.(tgz|tar|tar\.gz)(\?[^#]*)?$/i.test(range)) return { type: 'url', url: range }
  if (!isLocal)
    throw refuse(
      'one from git or a workspace has to be built, which runs its code. Name a version in the registry, or put a copy in the package and name that with file:.',
    )

  const root = await realpath(reviewed.root)
  const { absolute: path } = await resolvePath(await realpath(reviewed.base), range.replace(/^file:/i, ''))
  if (path === root || !(await resolvePath(root, path)).inside)
    throw refuse('it lies outside the package. Put a copy in a folder of the package, and name that.')
  const stats = await unlessCode(stat(path), ['ENOENT', 'ENOTDIR'])
  if (!stats) throw refuse('the package has no such file or folder.')
  return { type: stats.isDirectory() ? 'folder' : 'archive', path }
}
