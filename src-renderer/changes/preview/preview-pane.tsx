import type { Conflict } from '@shared/changes'
import { ShieldAlert } from 'lucide-react'
import { RadioGroup } from 'radix-ui'
import type { ReactNode } from 'react'
import { Failed, Loading, Placeholder } from '../../ui/feedback'
import { Comparison } from '../comparison'
import { doubtOf, PaneHeader, UNCERTAIN } from '../looks'
import type { PlannedPath } from '../plan'
import type { Reversal } from '../store'
import { usePathDiff } from '../use-plan'
import { type Choices, editableText, includeUncertain, settle, stateOf } from './choices'

const CHOICES = [
  { choice: 'keep', label: 'Keep mine' },
  { choice: 'restore', label: 'Restore' },
  { choice: 'edit', label: 'Edit' },
] as const

const FOLDER_EFFECTS = {
  create: 'This folder comes back. What is in it is listed on its own.',
  delete: 'This folder is deleted, unless something in it stays.',
}

interface PaneProps {
  sessionId: string
  reversal: Reversal
  planned: PlannedPath
  choices: Choices
  /** What the user has typed for this path. */
  draft?: string
  onChoose(choices: Choices): void
  onEdit(text: string): void
}

export function PreviewPane(props: PaneProps): ReactNode {
  const { planned, choices, onChoose } = props
  const { path, file, conflict, damaged, uncertain } = planned
  const certainty = uncertain === 'none' ? file && doubtOf(file) : UNCERTAIN
  return (
    <section className="split-pane" aria-label={path}>
      <PaneHeader path={path}>
        {conflict && !damaged && <ConflictChoice {...props} conflict={conflict} />}
      </PaneHeader>
      <div className="pane-notes hint">
        {conflict && <p className="warn">{conflict.reason}</p>}
        {!conflict && file?.merged && <p>Later edits to this file are kept.</p>}
        {uncertain === 'some' && (
          <label className="row">
            <input
              type="checkbox"
              checked={choices.included.has(path)}
              onChange={({ target }) => onChoose(includeUncertain(choices, path, target.checked))}
            />
            Include the uncertain changes to this file too
          </label>
        )}
        {certainty && <p>{certainty}</p>}
      </div>
      {damaged ? (
        <Placeholder icon={ShieldAlert} title="The saved copy is damaged">
          It no longer matches its hash, so it is never restored. This path is left as it is.
        </Placeholder>
      ) : conflict ? (
        <ConflictDiff {...props} conflict={conflict} />
      ) : file?.entry === 'directory' && file.kind !== 'modify' ? (
        <p className="placeholder hint">{FOLDER_EFFECTS[file.kind]}</p>
      ) : (
        <PlannedDiff {...props} />
      )}
    </section>
  )
}

function ConflictChoice({ conflict, choices, onChoose }: PaneProps & { conflict: Conflict }): ReactNode {
  const offered = CHOICES.filter(({ choice }) => choice !== 'edit' || editableText(conflict) !== null)
  return (
    <RadioGroup.Root
      className="segmented"
      aria-label={`What to do with ${conflict.path}`}
      value={stateOf(conflict, choices)}
    >
      {offered.map(({ choice, label }) => (
        <RadioGroup.Item
          key={choice}
          value={choice}
          onClick={() => onChoose(settle(choices, conflict, choice))}
        >
          {label}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  )
}

function ConflictDiff({ conflict, choices, draft, onEdit }: PaneProps & { conflict: Conflict }): ReactNode {
  const { path, current, restored, fingerprint } = conflict
  const from = { label: 'Mine, as it is now', content: current }
  if (stateOf(conflict, choices) !== 'edit')
    return (
      <Comparison key={fingerprint} path={path} from={from} to={{ label: 'Restored', content: restored }} />
    )
  const content = { type: 'text', text: draft ?? editableText(conflict) ?? '' } as const
  return (
    <Comparison
      key="edit"
      path={path}
      from={from}
      to={{ label: 'Result: type here', content }}
      onEdit={onEdit}
    />
  )
}

function PlannedDiff({ sessionId, reversal, planned: { path, uncertain }, choices }: PaneProps): ReactNode {
  const withUncertain = uncertain === 'all' || choices.included.has(path)
  const { value: diff, error, reload } = usePathDiff(sessionId, reversal, path, withUncertain)
  if (error) return <Failed title="The diff did not load" error={error} retry={reload} />
  if (!diff) return <Loading>Loading the diff…</Loading>
  return (
    <Comparison
      key={diff.fingerprint}
      path={path}
      from={{ label: 'Now', content: diff.current }}
      to={{ label: `After the ${reversal.action}`, content: diff.restored }}
      // The engine reads it the other way, as a net diff.
      mode={diff.mode && diff.mode.split(' → ').reverse().join(' → ')}
    />
  )
}
