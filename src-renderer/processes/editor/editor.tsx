import { type ReactNode, useMemo, useRef } from 'react'
import { useShortcut } from '../../ui/use-shortcut'
import { Button } from '../../ui/button'
import { Callout } from '../../ui/feedback'
import { commandKey } from '../../ui/keys'
import { TextEditor, type TextEditorHandle } from '../../ui/monaco/text-editor'
import { Findings } from '../findings'
import { PageHeader } from '../page-header'
import { useProcesses } from '../store'
import { tally } from '../words'
import { ConflictDialog } from './conflict-dialog'
import { type Draft, isEdited } from './drafts'
import { useDraft } from './use-draft'
import { useFindings } from './use-findings'
import './editor.css'

const SAVE = commandKey('S')
const OF_BUILT_IN =
  'Saved under the same name, your copy takes the place of the built-in one. Change the name to keep both.'
const OF_PACKAGE =
  'Give your copy another name. It has this text alone, and none of the package’s tools or files.'

export function Editor({ name, opened }: { name: string | null; opened: Draft }): ReactNode {
  const editor = useRef<TextEditorHandle>(null)
  const problems = useRef<HTMLElement>(null)
  const { draft, edit, rebase, save, saving, error, conflict, closeConflict } = useDraft(name, opened)
  const { findings, isCurrent, error: checkError } = useFindings(draft.text, draft.replaces)
  const marks = useMemo(() => findings ?? [], [findings])
  const original = useProcesses(({ processes }) => processes?.find((process) => process.name === name))
  const isUnsaved = isEdited(draft) || draft.replaces === null
  const isCopy = name !== null && draft.replaces === null
  useShortcut(SAVE, () => isUnsaved && save())

  return (
    <>
      <PageHeader title={isCopy ? `Copy of ${name}` : (name ?? 'New process')} backTo={name ?? undefined}>
        <span className="grow hint" role="status" aria-label="Save status">
          {saving ? 'Saving…' : isUnsaved ? 'Not saved' : 'Saved'}
        </span>
        {isEdited(draft) && (
          <Button
            look="quiet"
            title="Undo in the editor brings them back"
            onClick={() => editor.current?.replaceText(draft.base)}
          >
            Discard edits
          </Button>
        )}
        <Button
          look="primary"
          shortcut={SAVE}
          aria-disabled={!isUnsaved || saving}
          onClick={() => isUnsaved && save()}
        >
          Save
        </Button>
      </PageHeader>
      <div className="editor-notes stack">
        {isCopy && original && <Callout tone="info">{original.installed ? OF_PACKAGE : OF_BUILT_IN}</Callout>}
        {error && <Callout tone="bad">{error}</Callout>}
      </div>
      <div className="editor-text">
        <TextEditor
          ref={editor}
          label="The process, in YAML"
          language="yaml"
          initialText={opened.text}
          marks={marks}
          onEdit={edit}
          onLeave={() => problems.current?.focus()}
        />
      </div>
      <section
        ref={problems}
        className="editor-problems"
        tabIndex={-1}
        aria-label="Check"
        aria-busy={!isCurrent}
      >
        <p className={`hint ${checkError ? 'bad' : ''}`} role="status">
          {checkError
            ? `It could not be checked. ${checkError}`
            : findings
              ? tally(findings) || 'No problems'
              : 'Checking…'}
        </p>
        {marks.length > 0 && <Findings findings={marks} onPick={(line) => editor.current?.goToLine(line)} />}
      </section>
      {conflict && (
        <ConflictDialog
          {...conflict}
          mine={draft.text}
          onKeepMine={() => {
            rebase(conflict)
            save()
          }}
          onTakeTheirs={(theirs) => {
            rebase(conflict)
            editor.current?.replaceText(theirs)
          }}
          onClose={closeConflict}
        />
      )}
    </>
  )
}
