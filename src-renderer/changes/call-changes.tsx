import type { ToolResult } from '@shared/messages'
import { counted } from '@shared/words'
import { TriangleAlert } from 'lucide-react'
import { type ReactNode, useMemo } from 'react'
import { Revealed } from '../ui/revealed'
import { actionFor, type CallGroup } from './groups'
import { countFiles, UndoneBadge, VERBS } from './looks'
import { ReverseIcon } from './reverse-button'
import { useChanges } from './store'
import './changes.css'

interface CallChangesProps {
  group: CallGroup | undefined
  recorded: ToolResult['recorded']
}

/**
 * What a command or a helper changed, by its `callKey`. That is null in a child session, whose changes are undone from
 * above. The changelog knows more than the result: a background command goes on, and a crash leaves no record in it.
 */
export function useCallGroup(key: string | null): CallGroup | undefined {
  return useChanges(({ groups }) => {
    const call = key === null ? undefined : (groups.started.get(key) ?? groups.calls.get(key))
    return call?.title == null ? undefined : call
  })
}

/** For the line of the call's card. */
export function CallChanges({ group, recorded }: CallChangesProps): ReactNode {
  const changes = group?.changes
  const what = useMemo(() => {
    if (!changes?.length) return undefined
    const kind = changes.map((change) => change.kind).reduce((a, b) => (a === b ? a : 'modify'))
    return `${countFiles(changes)} ${VERBS[kind].toLowerCase()}`
  }, [changes])
  if (!group)
    return recorded?.changes ? (
      <span className="card-note">{counted(recorded.changes, 'path')} changed</span>
    ) : null
  return (
    <>
      {what && <span className="card-note">{what}</span>}
      {group.uncertain > 0 && (
        <span className="badge warn">{group.uncertain.toLocaleString('en-US')} uncertain</span>
      )}
      <UndoneBadge group={group} />
    </>
  )
}

/** Takes back this call alone. The turn's summary has the way back for all of it. */
export function CallUndo({ group }: { group: CallGroup }): ReactNode {
  const { changes, turn, callId, title } = group
  if (changes.length === 0) return null
  return (
    <ReverseIcon action={actionFor(group)} scope={{ turn, call: callId }} name={`the changes of ${title}`} />
  )
}

/** Under the card: what an undo of the call would leave. */
export function CallGaps({ group, recorded }: CallChangesProps): ReactNode {
  const lines = group?.notCovered ?? recorded?.not_covered ?? []
  if (lines.length === 0) return null
  return (
    <div className="call-changes">
      {lines.map((line) => (
        <p key={line} className="row hint">
          <TriangleAlert className="warn" />
          <span>
            <Revealed text={line} />
          </span>
        </p>
      ))}
    </div>
  )
}
