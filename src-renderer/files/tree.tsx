import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual'
import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useId,
  useRef,
  useState,
} from 'react'
import { setReview } from '../changes/store'
import { folderOf } from './place'
import type { Row } from './rows'
import { openFile, peekAtFile, useOpenFile } from './store'
import { moveFor, rowStarting } from './tree-keys'
import { type MenuRequest, TreeMenu } from './tree-menu'
import { TreeRow } from './tree-row'
import { loadMore, toggleFolder, useTree } from './tree-store'

const ROW_HEIGHT = 24
/** Letters that follow each other within this spell one name. */
const TYPING_MS = 700

/** The focus stays on the tree and names its active row, since only the rows in sight exist. */
export function Tree({ workspace, rows }: { workspace: string; rows: Row[] }): ReactNode {
  const id = useId()
  const tree = useRef<HTMLDivElement>(null)
  const typed = useRef({ text: '', at: 0 })
  const [menu, setMenu] = useState<MenuRequest>()
  const openPath = useOpenFile(({ file }) => file?.path)
  const activePath = useTree(({ active }) => active)
  const at = indexOf(rows, activePath)
  // oxlint-disable-next-line react/incompatible-library -- nothing here is memoized
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => tree.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
    paddingEnd: 8,
    rangeExtractor: (range) => [...new Set([...defaultRangeExtractor(range), at])].sort((a, b) => a - b),
  })

  // Not on each change of the rows, which must leave the view where the user has scrolled it.
  const bringIntoView = useEffectEvent(() => list.scrollToIndex(at))
  const shownPath = rows[at]?.path
  useEffect(() => bringIntoView(), [shownPath])

  function goTo(index: number): void {
    useTree.setState({ active: rows[index]?.path })
    list.scrollToIndex(index)
  }

  function activate(index: number, show: (path: string) => void): void {
    const row = rows[index]
    if (!row) return
    // The new entries take the place of the row that asks for them.
    goTo(row.type === 'more' ? index - 1 : index)
    if (row.type === 'more') void loadMore(folderOf(row.path))
    else if (row.type === 'folder') toggleFolder(row.path)
    else if (row.isGone) setReview({ path: row.path })
    else if (row.type === 'file') show(row.path)
  }

  function openMenu(index: number, left: number, top: number): void {
    const row = rows[index]
    if (row?.type !== 'file' && row?.type !== 'folder') return
    goTo(index)
    setMenu({ row, left, top })
  }

  function openMenuAtPointer(event: MouseEvent, index: number): void {
    event.preventDefault()
    event.stopPropagation()
    openMenu(index, event.clientX, event.clientY)
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, timeStamp } = event
    if (event.ctrlKey || event.metaKey || event.altKey) return
    const move = moveFor(key, rows, at)
    if (move === 'toggle' || key === ' ') activate(at, peekAtFile)
    else if (move) goTo(move.to)
    else if (key === 'Enter') activate(at, openFile)
    else if (key === 'ContextMenu' || (key === 'F10' && event.shiftKey)) {
      const box = document.getElementById(`${id}-${at}`)?.getBoundingClientRect()
      if (box) openMenu(at, box.left + ROW_HEIGHT, box.bottom)
    } else if (key.length === 1) {
      const text = (timeStamp - typed.current.at < TYPING_MS ? typed.current.text : '') + key
      typed.current = { text, at: timeStamp }
      goTo(rowStarting(text, rows, at))
    } else return
    if (key.length > 1 || key === ' ') typed.current.text = ''
    event.preventDefault()
  }

  return (
    <>
      <div
        ref={tree}
        role="tree"
        className="tree"
        aria-label="Files"
        aria-activedescendant={`${id}-${at}`}
        tabIndex={0}
        data-pane-focus
        onKeyDown={onKeyDown}
      >
        <div role="none" style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ index, start }) => {
            const row = rows[index]
            return (
              row && (
                <TreeRow
                  key={row.path}
                  id={`${id}-${index}`}
                  row={row}
                  top={start}
                  aria-selected={row.path === openPath}
                  data-active={index === at}
                  onClick={() => activate(index, peekAtFile)}
                  onContextMenu={(event) => openMenuAtPointer(event, index)}
                  onMenu={(event) => openMenuAtPointer(event, index)}
                />
              )
            )
          })}
        </div>
      </div>
      {menu && (
        <TreeMenu
          {...menu}
          workspace={workspace}
          onClose={() => setMenu(undefined)}
          returnFocus={() => tree.current?.focus()}
        />
      )}
    </>
  )
}

/** Of the path, or of the nearest folder above it that shows. */
function indexOf(rows: Row[], path = ''): number {
  if (path === '') return 0
  const index = rows.findIndex((row) => row.path === path)
  return index === -1 ? indexOf(rows, folderOf(path)) : index
}
