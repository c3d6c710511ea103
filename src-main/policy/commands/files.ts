import { basename, join } from 'node:path'
import { inParallel } from '../../in-parallel'
import { isInside } from '../../workspace/paths'
import { findFiles } from '../find-files'
import { ownFilesOf } from '../guards'
import { closedByRule } from '../rules'
import { isSensitive } from '../sensitive'
import { DOWNLOADED, isComputed, shown } from './computed'
import type { Touch, Use } from './part'
import { locate, remember, type Survey } from './survey'

const STREAM = /^\/dev\/(null|zero|u?random|std(in|out|err)|tty|fd\/\d+)$/
export const DISK =
  /^(\/dev\/(?!shm\/|pts\/|tcp\/|udp\/|mqueue\/|tty|full$|stdo|stde|null$|zero$|fd\/|u?random$).|\/proc\/sysrq-trigger$|\\\\\.\\)/i

/** Such a word is a path even where nothing is there yet. `user.key` may as well be code. */
const SURELY_A_PATH = /^(\S*\/\S*|\.env\S*|id_[a-z0-9]+|\.mcp\.json)$/i

interface Naming {
  /** The words may be any text, so they count only if they exist or are surely paths. */
  ifLikely?: boolean
  indirect?: boolean
  /** The call acts on a link itself. */
  keepsLinks?: boolean
}

export async function touchesOf(
  survey: Survey,
  cwd: string,
  words: readonly string[],
  use: Use,
  { ifLikely, indirect, keepsLinks }: Naming = {},
): Promise<Touch[]> {
  const touches = new Map<string, Touch | undefined>(words.map((word) => [word, undefined]))
  await inParallel(touches.keys(), async (word) => {
    if (word === '' || word === '-' || word === DOWNLOADED || STREAM.test(word)) return
    const { path, spelled, exists } = await locate(survey, cwd, word)
    if (ifLikely && !exists && (!SURELY_A_PATH.test(word) || word.includes('://'))) return
    const isItself = keepsLinks && path !== spelled && !/(^|\/)\.{0,2}$/.test(word)
    const own = isItself
      ? join((await locate(survey, cwd, word.replace(/[^/]*$/, '.'))).path, basename(word))
      : path
    touches.set(word, { path: own, spelled, use, word: shown(word), indirect })
  })
  return [...touches.values()].filter((touch) => touch !== undefined)
}

/** The paths that a word may hold: `--flag=path`, `-fpath`, `@path`, `rev:path`, `file://path`. */
export function pathsIn(word: string): string[] {
  if (word.length > 1000 || word.includes('\n')) return []
  if (/^[a-z][\w+]*:\/\//i.test(word)) return word.startsWith('file://') ? [word.slice('file://'.length)] : []
  const pieces = word.split(/[=@:,<;]/).slice(0, 20)
  const attached = /^-[a-z](.+)$/i.exec(word)?.[1]
  return [word, word.slice(word.indexOf('=') + 1), ...pieces, ...(attached ? [attached] : [])].filter(
    (piece) => !piece.startsWith('-'),
  )
}

export interface Tree {
  touches: Touch[]
  complete: boolean
}

/** What a recursive program meets in these folders that is sensitive, Loom's own, or closed by a rule. */
export async function insideOf(survey: Survey, folders: readonly Touch[]): Promise<Tree> {
  const { policy } = survey
  const tree: Tree = { touches: [], complete: true }
  await inParallel(folders, async ({ path: folder, use }) => {
    if (isComputed(folder)) return
    const isClosed = closedByRule(policy, use)
    const { files, complete } = await remember(survey, `tree ${use} ${folder}`, () =>
      findFiles(folder, (path) => isSensitive(path) || isClosed(path)),
    )
    const own = (use === 'writes' ? ownFilesOf(policy) : [policy.home]).filter((path) =>
      isInside(folder, path),
    )
    const present = await Promise.all(
      own.map(async (path) => ((await locate(survey, folder, path)).exists ? [path] : [])),
    )
    tree.touches.push(
      ...[...files, ...present.flat()].map((path) => ({ path, spelled: path, use, indirect: true })),
    )
    tree.complete &&= complete
  })
  return tree
}
