import { callKey } from '@shared/change-origin'
import type { Change } from '@shared/changes'
import { Eye } from 'lucide-react'
import { type ReactNode, useCallback } from 'react'
import { call } from '../client/call'
import { Button } from '../ui/button'
import { Callout, Failed, Loading } from '../ui/feedback'
import { Modal } from '../ui/modal'
import { useLoaded } from '../ui/use-loaded'
import { Comparison } from './comparison'
import { ACTIONS, describeChange, doubtOf, rivalsOf } from './looks'
import { NotCovered } from './not-covered'
import { PreviewDialog } from './preview/preview-dialog'
import { ReverseButton } from './reverse-button'
import { ReviewDialog } from './review-dialog'
import { openPreview, useChanges, viewChange } from './store'
import { TurnDialog } from './turn/turn-dialog'
import './dialogs.css'

export function ChangeDialogs(): ReactNode {
  const { sessionId, preview, review, changes, groups, viewedId, viewedTurn } = useChanges()
  if (sessionId === null) return null
  if (preview) return <PreviewDialog key={preview.id} sessionId={sessionId} preview={preview} />
  if (review) return <ReviewDialog sessionId={sessionId} {...review} />
  const group = viewedTurn && groups.turns.find(({ turn }) => turn === viewedTurn.turn)
  if (group) return <TurnDialog group={group} path={viewedTurn.path} />
  const viewed = viewedId !== null && changes?.find(({ id }) => id === viewedId)
  return viewed && <ChangeDialog key={viewed.id} change={viewed} />
}

function ChangeDialog({ change }: { change: Change }): ReactNode {
  const { id, session_id, path, turn, call_id, undone, certainty, not_covered, made_by } = change
  const callTitle = useChanges(({ groups }) => groups.calls.get(callKey(turn, call_id))?.title)
  const { value, error, reload } = useLoaded(
    useCallback(() => call('changes.view', { session_id, id }), [session_id, id]),
  )
  const reversal = { action: undone ? 'redo' : 'undo', scope: { change: id } } as const
  const { icon, label } = ACTIONS[reversal.action]
  return (
    <Modal title={describeChange(change)} size="full" onClose={() => viewChange(null)}>
      {certainty !== 'exact' && (
        <Callout tone={certainty === 'uncertain' ? 'warn' : 'info'}>{doubtOf(change)}</Callout>
      )}
      {error && <Failed title="The change did not load" error={error} retry={reload} />}
      {!error && !value && <Loading>Loading the change…</Loading>}
      {value && (
        <Comparison
          path={path}
          mode={value.mode}
          from={{ label: 'Before', content: value.before }}
          to={{ label: 'After', content: value.after }}
        />
      )}
      <NotCovered lines={not_covered} open />
      <footer className="modal-footer row">
        <span className="grow truncate hint">
          {[`${made_by ?? `Turn ${turn}`} ${rivalsOf(change)}`.trim(), callTitle, undone && 'Undone']
            .filter(Boolean)
            .join(' · ')}
        </span>
        <Button icon={Eye} onClick={() => openPreview(reversal)}>
          Preview
        </Button>
        <ReverseButton icon={icon} {...reversal}>
          {label} this change
        </ReverseButton>
      </footer>
    </Modal>
  )
}
