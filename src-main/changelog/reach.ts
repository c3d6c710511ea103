import type { Part, Use } from '../policy/commands/part'
import type { Request } from '../policy/request'
import { displayPath } from '../workspace/paths'

/** What is known, before a call runs, of the paths that it may change. All are relative to the workspace. */
export interface Reach {
  /** It writes these, with all that they hold. */
  writes: string[]
  /** It makes these folders, which says nothing of who fills them. */
  makes: string[]
  /** It names these, perhaps only to read them. */
  mentions: string[]
  /** It runs no program that could write anywhere else. */
  isWhole: boolean
}

const NO_PATH = /[^\p{L}\p{M}\p{N}._/@+~-]+/u

export function reachOf(workspace: string, { paths, command = '', parts = [] }: Request): Reach {
  const shown = (path: string): string => displayPath(workspace, path)
  const touched = (some: readonly Part[], ...uses: Use[]): string[] =>
    some.flatMap(({ touches }) => touches.flatMap(({ path, use }) => (uses.includes(use) ? shown(path) : [])))
  const isMkdir = ({ spellings }: Part): boolean => spellings.some(([program]) => program === 'mkdir')
  const isWhole = parts.length > 0 && parts.every(isUnderstood)
  const onlyRead = new Set(touched(parts, 'reads', 'lists'))
  // A script in the command's text names its files in a language that Loom does not read.
  const words = command.split(NO_PATH).map((word) => word.replace(`${workspace}/`, '').replace(/^\.\//, ''))
  return {
    writes: [
      ...paths.map(shown),
      ...touched(
        parts.filter((part) => !isMkdir(part)),
        'writes',
      ),
    ],
    makes: touched(parts.filter(isMkdir), 'writes'),
    mentions: isWhole
      ? []
      : [...new Set([...touched(parts, 'uses'), ...words.filter((word) => !onlyRead.has(word))])],
    isWhole,
  }
}

function isUnderstood({ need, git, concerns }: Part): boolean {
  return need === 'nothing' || (need === 'edit' && !git && concerns.length === 0)
}
