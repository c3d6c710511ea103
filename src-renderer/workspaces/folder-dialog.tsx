import type { Output } from '@shared/contract'
import { MAX_PAGE } from '@shared/page'
import { ArrowUp, Folder } from 'lucide-react'
import { type ReactNode, useCallback, useEffect, useState } from 'react'
import { call } from '../client/call'
import { Button, IconButton } from '../ui/button'
import { Callout, Loading } from '../ui/feedback'
import { Modal } from '../ui/modal'
import { useRequest } from '../ui/use-request'
import { openWorkspace, useWorkspaces } from './store'
import './workspaces.css'

/** A browser cannot tell the path of a folder, so the engine lists them. */
export function FolderDialog(): ReactNode {
  const [typed, setTyped] = useState<string | null>(null)
  const { run, value: listing, error: listError } = useRequest<Output<'folders.list'>>()
  const opening = useRequest<void>()
  const { reset } = opening
  const path = typed ?? listing?.path ?? ''
  const error = opening.error ?? listError

  const list = useCallback(
    (path?: string) => run(() => call('folders.list', { path, limit: MAX_PAGE })),
    [run],
  )
  useEffect(() => list(), [list])

  function browse(to: string): void {
    reset()
    setTyped(null)
    list(to)
  }

  function open(): void {
    opening.run(() => openWorkspace(path.trim()))
  }

  return (
    <Modal title="Open a folder" size="medium" onClose={close}>
      <form
        className="folder-path row"
        onSubmit={(event) => {
          event.preventDefault()
          open()
        }}
      >
        <IconButton
          icon={ArrowUp}
          label="Parent folder"
          disabled={!listing?.parent}
          onClick={() => listing?.parent && browse(listing.parent)}
        />
        <input
          className="input mono"
          aria-label="Folder path"
          spellCheck={false}
          value={path}
          onChange={(event) => setTyped(event.target.value)}
        />
        <Button disabled={!typed?.trim()} onClick={() => browse(path.trim())}>
          Browse
        </Button>
      </form>
      <div className="modal-body">
        {error && <Callout tone="bad">{error}</Callout>}
        {!listing && !error && <Loading>Loading folders…</Loading>}
        {listing?.folders.items.map((folder) => (
          <button key={folder.path} className="list-item" onClick={() => browse(folder.path)}>
            <Folder />
            <span className="truncate">{folder.name}</span>
          </button>
        ))}
        {listing?.folders.items.length === 0 && (
          <p className="hint">No folders in here. Open this one, or go up.</p>
        )}
        {listing?.folders.next_cursor && (
          <p className="hint">There are more. Type the path to open one of them.</p>
        )}
      </div>
      <footer className="modal-footer row">
        <Button onClick={close}>Cancel</Button>
        <Button look="primary" disabled={path.trim() === '' || opening.pending} onClick={open}>
          Open this folder
        </Button>
      </footer>
    </Modal>
  )
}

function close(): void {
  useWorkspaces.setState({ browsing: false })
}
