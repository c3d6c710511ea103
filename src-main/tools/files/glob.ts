import { isAbsolute } from 'node:path'
import { displayPath, slashed } from '../../workspace/paths'
import { refusal } from '../refusal'
import { matchesGlob } from './glob-match'
import { parseGlob } from './glob-syntax'

const MAX_PATTERN_LENGTH = 1000

/**
 * Tests absolute paths below `root`. A pattern without a slash matches names at any depth, and `!` negates.
 * It only filters what a walk has found, so it can reach neither outside the root nor into ignored files.
 */
export function globFilter(glob: string, root: string, workspace: string): (path: string) => boolean {
  if (glob.length > MAX_PATTERN_LENGTH) {
    throw refusal(
      `A file pattern may have ${MAX_PATTERN_LENGTH} characters. Use wildcards, or several calls.`,
    )
  }
  const negated = /^!(?!\()/.test(glob)
  const pattern = withinRoot(slashed(negated ? glob.slice(1) : glob), slashed(root))
  const forms = (negated ? [pattern, `${pattern.replace(/\/\*\*$/, '')}/**`] : [pattern]).map(parseGlob)
  const matches = (path: string): boolean => forms.some((parts) => matchesGlob(parts, path))
  // Models write patterns from the path that they gave, and just as often from the workspace.
  const fromWorkspace = root !== workspace && !pattern.startsWith('**/')
  return (path) =>
    negated !==
    (matches(displayPath(root, path).normalize()) ||
      (fromWorkspace && matches(displayPath(workspace, path).normalize())))
}

function withinRoot(glob: string, root: string): string {
  const prefix = root.replace(/\/?$/, '/')
  const pattern = glob.startsWith(prefix) ? `./${glob.slice(prefix.length)}` : glob
  if (isAbsolute(pattern) || pattern.startsWith('~/') || pattern.split('/').includes('..')) {
    throw refusal(`The pattern ${glob} leads outside the folder searched. Give that folder as path instead.`)
  }
  const anchored = pattern.slice(0, -1).includes('/') ? pattern.replace(/^\.\//, '') : `**/${pattern}`
  return anchored.normalize().replace(/\/$/, '/**') || '**'
}
