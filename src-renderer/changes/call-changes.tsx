import type { ToolResult } from '@shared/messages'
import { FileDiff, TriangleAlert } from 'lucide-react'
import { type ReactNode, useMemo } from 'react'
import { counted } from '@shared/words'
import { Button } from '../ui/button'
import { Revealed } from '../ui/revealed'
import { actionFor, type CallGroup } from './groups'
import { ACTIONS, VERBS } from './looks'
import { ReverseButton } from './reverse-button'
import { openPreview, useChanges } from './store'
import './changes.css'

interface CallChangesProps {
  /** Its `callKey`. Null in a child session, whose changes are undone from above. */
  call: string | null
  recorded: ToolResult['recorded']
}

/** Under a command in the conversation: what it changed, and the way back. */
export function CallChanges({ call: key, recorded }: CallChangesProps): ReactNode {
  // The changelog knows more than the result: a background command goes on, and a crash leaves no record in it.
  const group = useChanges(({ groups }) => {
    const call = key === null ? undefined : (groups.started.get(key) ?? groups.calls.get(key))
    return call?.title == null ? undefined : call
  })
  const notCovered = group?.notCovered ?? recorded?.not_covered ?? []
  const count = group?.changes.length ?? recorded?.changes ?? 0
  if (count === 0 && notCovered.length === 0) return null
  return (
    <div className="call-changes">
      {count > 0 && (
        <p className="row hint">
          <FileDiff />
          {group ? <Summary group={group} /> : counted(count, 'change')}
        </p>
      )}
      {notCovered.map((line) => (
        <p key={line} className="call-gap row hint">
          <TriangleAlert className="warn" />
          <span>
            <Revealed text={line} />
          </span>
        </p>
      ))}
    </div>
  )
}

function Summary({ group }: { group: CallGroup }): ReactNode {
  const { changes, undone, uncertain, turn, callId, title } = group
  const action = actionFor(group)
  const scope = { turn, call: callId }
  const what = useMemo(() => {
    const paths = new Map(changes.map(({ path, entry }) => [path, entry]))
    const folders = [...paths.values()].filter((entry) => entry === 'directory').length
    const files = paths.size - folders
    const counts = [files > 0 && counted(files, 'file'), folders > 0 && counted(folders, 'folder')]
    const kind = changes.map((change) => change.kind).reduce((a, b) => (a === b ? a : 'modify'))
    return `${counts.filter(Boolean).join(' and ')} ${VERBS[kind].toLowerCase()}`
  }, [changes])
  return (
    <>
      <span className="truncate">{what}</span>
      {uncertain > 0 && <span className="badge warn">{uncertain.toLocaleString('en-US')} uncertain</span>}
      {undone > 0 && <span className="badge">{undone === changes.length ? 'Undone' : 'Partly undone'}</span>}
      <ReverseButton
        look="quiet"
        aria-label={`${ACTIONS[action].label} the changes of ${title}`}
        action={action}
        scope={scope}
      >
        {ACTIONS[action].label}
      </ReverseButton>
      <Button
        look="quiet"
        aria-label={`Preview the ${action} of the changes of ${title}`}
        onClick={() => openPreview({ action, scope })}
      >
        Preview
      </Button>
    </>
  )
}
