import { FileArchive, FolderOpen } from 'lucide-react'
import { type ChangeEvent, type ReactNode, useEffect, useRef } from 'react'
import { Button } from '../../ui/button'
import { showError } from '../../ui/errors'
import { Callout } from '../../ui/feedback'
import { Field } from '../../ui/fields'
import { closeInstall } from '../store'
import { InstallProgress } from './progress'
import { type Source, sourceOfFile } from './source'
import { useFileDrop } from './use-file-drop'

interface SourceFormProps {
  source: Source
  /** The id of the review that is being fetched. */
  fetching: string | null
  error: string | undefined
  onChange(source: Source): void
  onSubmit(source: Source): void
  onCancel(): void
}

export function SourceForm({
  source,
  fetching,
  error,
  onChange,
  onSubmit,
  onCancel,
}: SourceFormProps): ReactNode {
  const form = useRef<HTMLFormElement>(null)
  const fileInput = useRef<HTMLInputElement>(null)
  const isBusy = fetching !== null
  const isDragging = useFileDrop((file) => isBusy || take(sourceOfFile(file)))
  useEffect(
    () => form.current?.querySelector<HTMLElement>(isBusy ? '.modal-body' : 'input')?.focus(),
    [isBusy],
  )

  /** A file or a folder has no ref. */
  function take(picked: Pick<Source, 'source' | 'file'>): void {
    const next = { ...picked, ref: '', subfolder: source.subfolder }
    onChange(next)
    onSubmit(next)
  }

  function pick(kind: 'folder' | 'file'): void {
    if (!window.loom) return fileInput.current?.click()
    window.loom.pickPackage(kind).then((path) => path !== null && take({ source: path }), showError)
  }

  function onFileChosen({ target }: ChangeEvent<HTMLInputElement>): void {
    const [file] = target.files ?? []
    if (file) take(sourceOfFile(file))
    // Or picking the same file again would not count as a change.
    target.value = ''
  }

  return (
    <form
      ref={form}
      className="modal-form"
      onSubmit={(event) => {
        event.preventDefault()
        if (!isBusy && source.source.trim() !== '') onSubmit(source)
      }}
    >
      <div className="modal-body stack source-form" tabIndex={-1}>
        <Field
          label="Source"
          placeholder="owner/repo"
          hint="A git URL, github.com/owner/repo, owner/repo, or the path of a folder, an archive, a .yaml file or a SKILL.md."
          data-first-focus
          disabled={isBusy}
          value={source.source}
          onChange={(typed) => onChange({ ...source, source: typed, file: undefined, skills: undefined })}
        />
        <div className="source-options">
          <Field
            label="Ref"
            placeholder="Optional: a branch, tag or commit"
            disabled={isBusy}
            value={source.ref}
            onChange={(ref) => onChange({ ...source, ref })}
          />
          <Field
            label="Subfolder"
            placeholder="Optional: where the process or skill is"
            disabled={isBusy}
            value={source.subfolder}
            onChange={(subfolder) => onChange({ ...source, subfolder })}
          />
        </div>
        <div className="package-drop row" data-dragging={isDragging && !isBusy}>
          <span className="grow hint">
            Or drop {window.loom ? 'a folder, ' : ''}an archive, a .yaml file or a SKILL.md here.
          </span>
          {window.loom && (
            <Button icon={FolderOpen} disabled={isBusy} onClick={() => pick('folder')}>
              Choose a folder…
            </Button>
          )}
          <Button icon={FileArchive} disabled={isBusy} onClick={() => pick('file')}>
            Choose a file…
          </Button>
          {!window.loom && <input ref={fileInput} type="file" hidden onChange={onFileChosen} />}
        </div>
        {error && <Callout tone="bad">{error}</Callout>}
      </div>
      <footer className="modal-footer row">
        {isBusy ? (
          <InstallProgress id={fetching} first="Fetching" />
        ) : (
          <p className="grow hint">You see all of it first. None of its code runs until you accept.</p>
        )}
        <Button onClick={isBusy ? onCancel : closeInstall}>Cancel</Button>
        <Button type="submit" look="primary" disabled={isBusy || source.source.trim() === ''}>
          Review
        </Button>
      </footer>
    </form>
  )
}
