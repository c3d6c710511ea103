import type { Deliverable, ExportFormat } from '@shared/deliverables'
import { isUnderWay, type Task } from '@shared/tasks'
import { sizeInWords } from '@shared/words'
import { CircleAlert, CircleDashed, Download, FolderOpen, SquareArrowOutUpRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { openElsewhere, showInFolder } from '../files/actions'
import { openLabel } from '../files/file-actions'
import { Preview } from '../files/preview/preview'
import { usePreview } from '../files/preview/use-preview'
import { Button, IconButton } from '../ui/button'
import { Callout, Placeholder, Spinner } from '../ui/feedback'
import { moment } from '../ui/format'
import { RevealedPath } from '../ui/revealed'
import { useRequest } from '../ui/use-request'
import { exportDeliverable } from './export'

const FORMATS: readonly { format: ExportFormat; label: string }[] = [
  { format: 'docx', label: 'Word' },
  { format: 'pdf', label: 'PDF' },
]

interface DeliverablePaneProps {
  task: Task
  deliverable: Deliverable
  /** The user has begun to work with it, so it must stay. */
  onUse(): void
}

export function DeliverablePane({ task, deliverable, onUse }: DeliverablePaneProps): ReactNode {
  const { path, phase, state, file, problem } = deliverable
  const { run, pending, value: notes = [], error } = useRequest<string[]>()
  if (problem !== null)
    return (
      <Placeholder icon={CircleAlert} title="It cannot be opened">
        {problem}
      </Placeholder>
    )
  if (!file)
    return (
      <Placeholder icon={CircleDashed} title={`${path} is not there`}>
        {isUnderWay(task.status)
          ? `It shows here as soon as the phase ${phase} writes it.`
          : `The phase ${phase} did not write it, or it was undone or deleted. Changes and Log tell which.`}
      </Placeholder>
    )
  return (
    <section className="deliverable" aria-label="Preview" onClick={onUse} onKeyDown={onUse} onWheel={onUse}>
      <header className="row">
        <h2 className="truncate" title={path}>
          <RevealedPath path={path} />
        </h2>
        <span className="grow truncate hint">
          {sizeInWords(file.size)} · {moment(file.modified_at)}
        </span>
        {pending && <Spinner />}
        {FORMATS.map(({ format, label }) => (
          <Button
            key={format}
            icon={Download}
            aria-label={`Export as ${label}`}
            title={`Export as ${label}`}
            aria-disabled={pending}
            onClick={() => pending || run(() => exportDeliverable(task.id, path, format))}
          >
            {label}
          </Button>
        ))}
        {window.loom && (
          <div className="file-buttons">
            <IconButton
              icon={SquareArrowOutUpRight}
              label={openLabel(path)}
              onClick={() => openElsewhere(task.workspace, path)}
            />
            <IconButton
              icon={FolderOpen}
              label="Show it in its folder"
              onClick={() => showInFolder(task.workspace, path)}
            />
          </div>
        )}
      </header>
      {error && <Callout tone="bad">{error}</Callout>}
      {!error && !pending && notes.length > 0 && <Callout tone="info">{notes.join('\n')}</Callout>}
      {state === 'earlier' && <Callout tone="warn">This file was there before this run began.</Callout>}
      <Contents workspace={task.workspace} path={path} />
    </section>
  )
}

function Contents({ workspace, path }: { workspace: string; path: string }): ReactNode {
  const preview = usePreview(workspace, path, 'formatted')
  return <Preview workspace={workspace} file={{ path }} form="formatted" preview={preview} />
}
