import type { ChangeKind } from '@shared/changes'
import { ChevronDown, ChevronRight, Ellipsis } from 'lucide-react'
import type { ComponentProps, MouseEvent, ReactNode } from 'react'
import { spellPath } from '../ui/hidden-characters'
import { RevealedPath } from '../ui/revealed'
import { FileIcon } from './file-icon'
import type { Row } from './rows'

const INDENT = 12
/** Deeper rows keep this indent, so that their names still show. */
const MAX_LEVEL = 10

const MARKS: Record<ChangeKind, { letter: string; word: string }> = {
  create: { letter: 'A', word: 'created' },
  modify: { letter: 'M', word: 'modified' },
  delete: { letter: 'D', word: 'deleted' },
}

interface TreeRowProps extends ComponentProps<'div'> {
  row: Row
  top: number
  onMenu(event: MouseEvent): void
}

export function TreeRow({ row, top, onMenu, ...rest }: TreeRowProps): ReactNode {
  const { type, path, name, level, isOpen, holdsChanges } = row
  const isEntry = type === 'file' || type === 'folder'
  const mark = row.mark && MARKS[row.mark]
  const state = mark?.word ?? (holdsChanges ? 'holds changes' : undefined)
  const described = (text: string): string => (state ? `${spellPath(text)}, ${state}` : spellPath(text))
  return (
    <div
      role="treeitem"
      className="tree-row"
      aria-label={described(name)}
      aria-level={level}
      aria-posinset={row.position}
      aria-setsize={row.siblings}
      aria-expanded={isOpen}
      data-type={type}
      data-mark={row.mark}
      title={isEntry ? described(path) : name}
      style={{ top, paddingLeft: 6 + (Math.min(level, MAX_LEVEL) - 1) * INDENT }}
      {...rest}
    >
      {type === 'file' && <FileIcon path={path} />}
      {type === 'folder' && (isOpen ? <ChevronDown /> : <ChevronRight />)}
      <span className="tree-name grow truncate">
        <RevealedPath path={name} />
      </span>
      {isEntry && <Ellipsis className="tree-more" onClick={onMenu} />}
      {state && <span className="tree-mark" data-sign={mark?.letter ?? '•'} />}
    </div>
  )
}
