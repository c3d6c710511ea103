import type { UndoResult } from '@shared/changes'
import type { Notice } from '@shared/messages'
import { counted } from '@shared/words'
import { shortList } from '../workspace/markdown-text'
import type { Direction } from './select'

const NOW = { create: 'is back', modify: 'was changed', delete: 'is gone' }

/** Tells the user and the model what an undo did, so that neither works from a stale picture. */
export function noticeOf(direction: Direction, count: number, files: UndoResult['files']): Notice {
  const changes = count === 1 ? 'a change' : `${count} changes`
  const [first] = files
  const paths = files.filter(({ entry }) => entry !== 'directory').length
  const what =
    first && files.length === 1
      ? `the changes to ${first.path}`
      : paths > 0
        ? `the changes to ${counted(paths, 'file')}`
        : changes
  const lines = shortList(files, ({ path, kind }) => `${path} ${NOW[kind]}`)
  const lead =
    direction === 'undo'
      ? `The user undid ${changes} that you made. Do not make it again unless asked.`
      : `The user brought back ${changes} of yours that they had undone.`
  return {
    role: 'notice',
    text: `You ${direction === 'undo' ? 'undid' : 'redid'} ${what}.`,
    for_model: [`[Loom] ${lead} Read these files again before you rely on them:`, ...lines].join('\n'),
  }
}

export function hunkNotice(path: string): Notice {
  return {
    role: 'notice',
    text: `You reverted a part of the changes to ${path}.`,
    for_model: `[Loom] The user took back a part of your changes to ${path}. Do not make it again unless asked. Read the file again before you rely on it.`,
  }
}
