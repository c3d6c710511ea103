import type { Deliverable, ExportFormat } from '@shared/deliverables'
import { isUnderWay, type Task } from '@shared/tasks'
import { sizeInWords } from '@shared/words'
import { CircleAlert, CircleDashed, Download, FolderOpen } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button, IconButton } from '../ui/button'
import { showError } from '../ui/errors'
import { Callout, Placeholder, Spinner } from '../ui/feedback'
import { moment } from '../ui/format'
import { RevealedPath } from '../ui/revealed'
import { useRequest } from '../ui/use-request'
import { exportDeliverable } from './export'
import { Preview } from './preview'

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
          <IconButton
            icon={FolderOpen}
            label="Show it in its folder"
            onClick={() => window.loom?.showInFolder(task.workspace, path).catch(showError)}
          />
        )}
      </header>
      {error && <Callout tone="bad">{error}</Callout>}
      {!error && !pending && notes.length > 0 && <Callout tone="info">{notes.join('\n')}</Callout>}
      <div className="deliverable-body stack" tabIndex={0}>
        {state === 'earlier' && <Callout tone="warn">This file was there before this run began.</Callout>}
        <Preview taskId={task.id} path={path} version={`${file.size} ${file.modified_at}`} />
      </div>
    </section>
  )
}
