import { parsePlace } from '@shared/file-place'
import type { FoundPath } from '@shared/files'
import { counted, messageOf } from '@shared/words'
import { Command } from 'cmdk'
import { Search } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useEffect, useState } from 'react'
import { call } from '../client/call'
import { Callout, Spinner } from '../ui/feedback'
import { isSubmitKey } from '../ui/keys'
import type { EarlyKeys } from '../ui/picker'
import { FileIcon } from './file-icon'
import { Matched } from './matched'
import { folderOf, nameOf } from './place'
import { closeQuickOpen, type OpenFile, openFile, recentFiles, useOpenFile } from './store'
import '../palette/palette.css'

interface Found {
  query: string
  items: Pick<FoundPath, 'path' | 'matched'>[]
  error?: string
}

interface QuickListProps {
  workspace: string
  early: EarlyKeys
}

/** One search at a time, so that fast typing in a large workspace skips those that are overtaken. */
let searching: Promise<void> = Promise.resolve()

export function QuickList({ workspace, early }: QuickListProps): ReactNode {
  const [typed, setTyped] = useState(early.text)
  /** Enter came before the answer to what was typed. */
  const [isSubmitted, setSubmitted] = useState(early.isSubmitted)
  const [found, setFound] = useState<Found>()
  const [selected, setSelected] = useState('')
  const { path: query, line, endLine } = parsePlace(typed.trim().replace(/:$/, ''))
  const forLine = query === '' && line !== undefined
  const isCurrent = found?.query === query

  useEffect(() => {
    let isWanted = true
    searching = searching.then(async () => {
      if (!isWanted) return
      const answer = await search(workspace, query, forLine).then(
        (items) => ({ items }),
        (error: unknown) => ({ items: [], error: messageOf(error) }),
      )
      if (!isWanted) return
      setFound({ query, ...answer })
      setSelected(keyOf(answer.items[0]?.path ?? ''))
    })
    return () => void (isWanted = false)
  }, [workspace, query, forLine])

  const first = isSubmitted && isCurrent ? found.items[0]?.path : undefined
  useEffect(() => {
    if (first !== undefined) choose({ path: first, line, endLine })
  }, [first, line, endLine])

  function waitForAnswer(event: KeyboardEvent): void {
    if (isCurrent || !isSubmitKey(event.nativeEvent)) return
    event.preventDefault()
    setSubmitted(true)
  }

  const items = found?.items ?? []
  return (
    <Command
      className="palette quick-list"
      label="File"
      shouldFilter={false}
      vimBindings={false}
      loop
      value={selected}
      onValueChange={setSelected}
      onKeyDown={waitForAnswer}
    >
      <div className="palette-input row">
        {isCurrent ? <Search /> : <Spinner />}
        <Command.Input
          className="grow"
          placeholder="Go to a file by its name, or name:line…"
          autoFocus
          data-first-focus
          maxLength={500}
          value={typed}
          onValueChange={(text) => {
            setTyped(text)
            setSubmitted(false)
          }}
        />
      </div>
      {found?.error && <Callout tone="bad">{found.error}</Callout>}
      <p
        className={items.length > 0 || !found || found.error ? 'offscreen' : 'palette-empty hint'}
        role="status"
      >
        {found && !found.error && (items.length > 0 ? counted(items.length, 'file') : noneFound(found.query))}
      </p>
      <Command.List label="Matching files" hidden={items.length === 0}>
        {items.map(({ path, matched }) => (
          <Command.Item
            key={path}
            className="list-item"
            value={keyOf(path)}
            title={path}
            onSelect={() => choose({ path, line, endLine })}
          >
            <FileIcon path={path} />
            <span className="quick-name truncate">
              <Matched text={nameOf(path)} indexes={matched.map((at) => at - path.lastIndexOf('/') - 1)} />
            </span>
            <span className="grow truncate hint">
              <Matched text={folderOf(path)} indexes={matched} />
            </span>
            {line !== undefined && <span className="badge">Line {line}</span>}
          </Command.Item>
        ))}
      </Command.List>
    </Command>
  )
}

async function search(workspace: string, query: string, forLine: boolean): Promise<Found['items']> {
  const { file } = useOpenFile.getState()
  if (forLine && file) return [{ path: file.path, matched: [] }]
  // By its whole path, an ignored file is found too.
  const wanted = query === '' ? recentFiles().filter((path) => path !== file?.path) : [query]
  const exact = wanted.map((path) => (/^([\\/]|[a-z]:)/i.test(path) ? path : `./${path}`))
  const [{ items }, { paths }] = await Promise.all([
    call('files.find', { workspace, query, type: 'file' }),
    call('files.resolve', { workspace, paths: exact }),
  ])
  const byPath = new Map<string, Found['items'][number]>()
  for (const path of paths) if (path !== null) byPath.set(path, { path, matched: [] })
  for (const item of items) byPath.set(item.path, item)
  return [...byPath.values()]
}

function choose({ path, line, endLine }: OpenFile): void {
  closeQuickOpen()
  openFile(path, line, endLine)
}

/** The list trims its values, and a name may end in a space. */
function keyOf(path: string): string {
  return encodeURIComponent(path)
}

function noneFound(query: string): string {
  return query === ''
    ? 'The folder has no files yet.'
    : 'No file matches. An ignored one is found by its whole path.'
}
