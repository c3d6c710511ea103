import { ChevronsDownUp, FileCheck, FolderOpen, Search } from 'lucide-react'
import { type ReactNode, useEffect, useLayoutEffect, useMemo } from 'react'
import { useChanges } from '../changes/store'
import { IconButton } from '../ui/button'
import { Failed, Loading, Placeholder } from '../ui/feedback'
import { Segmented } from '../ui/segmented'
import { closeFileOnEscape } from './actions'
import { onFilesChanged } from './freshness'
import { marksOf } from './marks'
import { rowsOf } from './rows'
import { openQuickOpen, useOpenFile } from './store'
import { Tree } from './tree'
import { closeFolders, refreshTree, revealInTree, showTreeOf, useTree } from './tree-store'
import './tree.css'

export function FileBrowser({ workspace }: { workspace: string }): ReactNode {
  useLayoutEffect(() => showTreeOf(workspace), [workspace])
  useEffect(() => onFilesChanged(refreshTree), [])
  const openPath = useOpenFile(({ file }) => file?.path)
  useEffect(() => {
    if (openPath !== undefined) revealInTree(openPath)
  }, [openPath])

  const changes = useChanges((state) => state.changes)
  const marks = useMemo(() => marksOf(changes ?? []), [changes])
  const { listed, open, closedAmongChanged, changedOnly } = useTree()
  const toggled = changedOnly ? closedAmongChanged : open
  const rows = useMemo(
    () => rowsOf({ listed, toggled, changedOnly }, marks),
    [listed, toggled, changedOnly, marks],
  )
  const top = listed.get('')
  const filters = [
    { id: 'all', label: 'All' },
    { id: 'changed', label: marks.count > 0 ? `Changed ${marks.count}` : 'Changed' },
  ]

  function body(): ReactNode {
    if (!changedOnly && top?.error)
      return <Failed title="The files did not load" error={top.error} retry={refreshTree} />
    if (rows.length > 0) return <Tree workspace={workspace} rows={rows} />
    if (changedOnly)
      return (
        <Placeholder icon={FileCheck} title="Nothing is changed">
          Files show here as Loom creates, edits or deletes them.
        </Placeholder>
      )
    if (!top) return <Loading>Loading the files…</Loading>
    return (
      <Placeholder icon={FolderOpen} title="The folder is empty">
        Put files in it, or ask Loom to make some.
      </Placeholder>
    )
  }

  return (
    <div className="file-browser" onKeyDown={closeFileOnEscape}>
      <div className="file-browser-bar row">
        <Segmented
          label="Files to show"
          options={filters}
          value={changedOnly ? 'changed' : 'all'}
          onChange={(filter) => useTree.setState({ changedOnly: filter === 'changed' })}
        />
        <span className="grow" />
        {!changedOnly && (
          <IconButton icon={ChevronsDownUp} label="Close all folders" onClick={closeFolders} />
        )}
        <IconButton icon={Search} label="Go to a file" onClick={openQuickOpen} />
      </div>
      {body()}
    </div>
  )
}
