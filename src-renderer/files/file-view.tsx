import { isMarkdownName, isSvgName, isTableName } from '@shared/file-names'
import { Ellipsis, FolderOpen, SquareArrowOutUpRight, X } from 'lucide-react'
import { type ReactNode, useRef, useState } from 'react'
import { PathName } from '../changes/looks'
import { useChanges } from '../changes/store'
import { Button, IconButton } from '../ui/button'
import { Menu } from '../ui/menu'
import { Segmented } from '../ui/segmented'
import { openElsewhere, showInFolder } from './actions'
import { FileActions, openLabel } from './file-actions'
import { FileIcon } from './file-icon'
import { Preview } from './preview/preview'
import { type Form, usePreview } from './preview/use-preview'
import { closeFile, type OpenFile } from './store'

export function FileView({ workspace, file }: { workspace: string; file: OpenFile }): ReactNode {
  const { path } = file
  const forms = formsOf(path)
  const [chosen, setChosen] = useState<{ file: OpenFile; form: Form }>()
  // A line is a place in the source. In a PDF it is taken for a page.
  const usual = forms?.text === 'Source' && file.line !== undefined ? 'text' : 'formatted'
  const form = chosen?.file === file ? chosen.form : usual
  const preview = usePreview(workspace, path, form)
  const isChanged = useChanges(({ changes }) => changes?.some((each) => each.path === path && !each.undone))
  const isGone = preview.content?.type === 'missing'

  const cursor = useRef<{ file: OpenFile; line: number }>(undefined)
  const line = (): number | undefined => (cursor.current?.file === file ? cursor.current.line : file.line)
  const open = (): void => openElsewhere(workspace, path, line())
  const elsewhere = window.loom && (
    <div className="row">
      <Button icon={SquareArrowOutUpRight} onClick={open}>
        {openLabel(path)}
      </Button>
      <Button icon={FolderOpen} onClick={() => showInFolder(workspace, path)}>
        Show in the folder
      </Button>
    </div>
  )

  return (
    <>
      <header className="row">
        <FileIcon path={path} />
        <h2 className="row grow" title={path}>
          <PathName path={path} />
        </h2>
        {forms && !isGone && (
          <Segmented
            label="Show it as"
            options={(['formatted', 'text'] as const).map((id) => ({ id, label: forms[id] }))}
            value={form}
            onChange={(next) => setChosen({ file, form: next })}
          />
        )}
        <div className="file-buttons">
          {window.loom && !isGone && (
            <IconButton icon={SquareArrowOutUpRight} label={openLabel(path)} onClick={open} />
          )}
          <Menu align="end" trigger={<IconButton icon={Ellipsis} label="More for this file" />}>
            <FileActions
              workspace={workspace}
              path={path}
              is={isGone ? 'gone' : 'file'}
              isChanged={!!isChanged}
              line={line}
            />
          </Menu>
          <IconButton icon={X} label="Close the file" onClick={closeFile} />
        </div>
      </header>
      <Preview
        {...{ workspace, file, form, preview, elsewhere }}
        isPaneFocus
        onCursor={(at) => (cursor.current = { file, line: at })}
      />
    </>
  )
}

/** Undefined for a file that has only one. */
function formsOf(path: string): Record<Form, string> | undefined {
  if (isMarkdownName(path)) return { formatted: 'Formatted', text: 'Source' }
  if (isTableName(path)) return { formatted: 'Table', text: 'Source' }
  if (isSvgName(path)) return { formatted: 'Picture', text: 'Source' }
  return /\.pdf$/i.test(path) ? { formatted: 'Pages', text: 'Text' } : undefined
}
