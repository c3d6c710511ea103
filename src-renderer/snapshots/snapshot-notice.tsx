import type { SnapshotStatus } from '@shared/snapshots'
import { TriangleAlert } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { counted } from '@shared/words'
import { useConnection } from '../client/connection'
import { hasPrompt, useConversation } from '../conversation/store'
import { Button } from '../ui/button'
import { showError } from '../ui/errors'
import { Callout, Spinner } from '../ui/feedback'
import { useArmed } from '../ui/use-armed'
import { loadSnapshot, useSnapshots } from './store'

/** A snapshot that is done sooner is never shown. */
const QUIET_MS = 1000

const HEADLINES = {
  too_large: 'This workspace is too large to snapshot, so what commands change cannot be undone.',
  failed: 'The snapshot failed, so Loom will ask before it runs what it cannot undo.',
}

export function SnapshotNotice({ workspace }: { workspace: string }): ReactNode {
  const status = useSnapshots((statuses) => statuses[workspace])
  // A broken connection misses events.
  const isConnected = useConnection((connection) => connection === 'open')
  useEffect(() => {
    if (isConnected) loadSnapshot(workspace).catch(showError)
  }, [workspace, isConnected])

  switch (status?.state) {
    case 'listing':
    case 'copying':
      return <Progress {...status} />
    case 'too_large':
    case 'failed':
      return <Problem key={workspace + status.state} state={status.state} problem={status.problem} />
    default:
      return null
  }
}

function Progress({ workspace, state, done, total }: SnapshotStatus): ReactNode {
  if (!useArmed(workspace, QUIET_MS)) return null
  const isCopying = state === 'copying'
  const count = isCopying
    ? `${done.toLocaleString('en-US')} of ${counted(total, 'file')}`
    : `${counted(total, 'file')} found`
  return (
    <p
      className="dock-line row hint"
      role="progressbar"
      aria-label="Snapshot"
      aria-valuemax={total}
      aria-valuenow={isCopying ? done : undefined}
      aria-valuetext={count}
    >
      <Spinner />
      <span className="truncate">Taking a snapshot, so that commands can be undone · {count}</span>
    </p>
  )
}

/** It folds to one line, and stays for as long as it holds. */
function Problem({ state, problem }: { state: keyof typeof HEADLINES; problem: string | null }): ReactNode {
  const headline = HEADLINES[state]
  const [isFolded, setFolded] = useState(false)
  const line = (
    <>
      <TriangleAlert className="warn" />
      <span className="truncate">{headline}</span>
    </>
  )
  // An approval needs the room.
  const isAsking = useConversation(hasPrompt)
  if (isAsking) return <p className="dock-line row hint">{line}</p>
  if (!isFolded) {
    return (
      <Callout tone="warn" actions={<Button onClick={() => setFolded(true)}>Got it</Button>}>
        {state === 'failed' && <p>{headline}</p>}
        {problem}
      </Callout>
    )
  }
  return (
    <button className="dock-line row hint" aria-expanded={false} onClick={() => setFolded(false)}>
      {line}
    </button>
  )
}
