import type { Download } from '@shared/downloads'
import { X } from 'lucide-react'
import type { MouseEvent, ReactNode } from 'react'
import { Button, IconButton } from '../ui/button'
import { showError } from '../ui/errors'
import { amountOf, ProgressBar } from '../ui/progress'
import {
  cancelDownload,
  forgetDownload,
  startDownload,
  unfinished,
  useDownloads,
  type Wish,
} from './downloads'
import './setup.css'

export function DownloadList(): ReactNode {
  const state = useDownloads()
  const shown = unfinished(state)
  if (shown.length === 0) return null
  return (
    <ul className="boxed-list downloads" aria-label="Downloads">
      {shown.map((download) => (
        <DownloadRow key={download.id} download={download} wish={state.orders[download.id]?.wish} />
      ))}
    </ul>
  )
}

function DownloadRow({ download, wish }: { download: Download; wish: Wish | undefined }): ReactNode {
  const { id, label, state, step, total_bytes, error } = download
  const isRunning = state === 'running'
  const act = (): Promise<void> => (isRunning || !wish ? cancelDownload(id) : startDownload(wish))
  function hide({ currentTarget }: MouseEvent): void {
    currentTarget.closest('.downloads')?.parentElement?.querySelector<HTMLElement>('.way button')?.focus()
    forgetDownload(id)
  }
  return (
    <li className="stack">
      <div className="row">
        <div className="grow">
          <h3 className="truncate">{label}</h3>
          {error ? (
            <p className="hint bad verbatim" role="alert">
              {error.message}
            </p>
          ) : (
            <p className="hint">
              {[isRunning ? step : 'Cancelled. What has arrived is kept', amountOf(download)]
                .filter(Boolean)
                .join(' · ')}
            </p>
          )}
        </div>
        <Button onClick={() => act().catch(showError)}>
          {isRunning ? 'Cancel' : error ? 'Try again' : 'Resume'}
        </Button>
        {!isRunning && <IconButton icon={X} label={`Hide ${label}`} onClick={hide} />}
      </div>
      {(isRunning || total_bytes !== null) && (
        <ProgressBar label={label} progress={download} running={isRunning} />
      )}
    </li>
  )
}
