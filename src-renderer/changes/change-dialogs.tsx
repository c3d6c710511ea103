import type { Change, ChangeView } from '@shared/changes'
import { type ReactNode, useCallback, useEffect } from 'react'
import { call } from '../client/call'
import { Failed, Loading } from '../ui/feedback'
import { Modal } from '../ui/modal'
import { useRequest } from '../ui/use-request'
import { Comparison } from './comparison'
import { ConflictDialog } from './conflict-dialog'
import { ReverseButton } from './reverse-button'
import { useChanges, viewChange } from './store'
import { ACTIONS, KINDS } from './turn-changes'

export function ChangeDialogs(): ReactNode {
  const conflict = useChanges((state) => state.conflict)
  const viewed = useChanges(({ changes, viewedId }) => changes?.find(({ id }) => id === viewedId))
  if (conflict) {
    // Choices hold only for the contents that were shown.
    const shown = conflict.conflicts.map(({ path, fingerprint }) => path + fingerprint).join()
    return <ConflictDialog key={shown} {...conflict} />
  }
  return viewed && <ChangeDialog key={viewed.id} change={viewed} />
}

function ChangeDialog({ change }: { change: Change }): ReactNode {
  const { id, session_id, path, kind, turn, undone } = change
  const { run, value, error } = useRequest<ChangeView>()
  const load = useCallback(() => run(() => call('changes.view', { session_id, id })), [run, session_id, id])
  useEffect(load, [load])
  const action = undone ? 'redo' : 'undo'
  return (
    <Modal title={`${KINDS[kind].verb} ${path}`} size="full" onClose={() => viewChange(null)}>
      {error && <Failed title="The change did not load" error={error} retry={load} />}
      {!error && !value && <Loading>Loading the change…</Loading>}
      {value && (
        <Comparison
          path={path}
          from={{ label: 'Before', content: value.before }}
          to={{ label: 'After', content: value.after }}
        />
      )}
      <footer className="modal-footer row">
        <span className="grow hint">
          Turn {turn}
          {undone && ', undone'}
        </span>
        <ReverseButton icon={ACTIONS[action].icon} action={action} scope={{ change: id }}>
          {ACTIONS[action].label} this change
        </ReverseButton>
      </footer>
    </Modal>
  )
}
