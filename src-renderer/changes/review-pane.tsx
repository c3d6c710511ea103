import type { DiffHunk, PathDiff } from '@shared/changes'
import { Undo2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call, hasCode } from '../client/call'
import { InlineDiff } from '../conversation/inline-diff'
import { Button } from '../ui/button'
import { DiffCount } from '../ui/diff-count'
import { Callout, Failed, Loading } from '../ui/feedback'
import { useRequest } from '../ui/use-request'
import { Comparison } from './comparison'
import { doubtOf, PaneHeader, UNCERTAIN } from './looks'
import type { PlannedPath } from './plan'
import { ArmedButton, ReverseButton } from './reverse-button'
import { dismissOutcome, type Reversal } from './store'
import { usePathDiff } from './use-plan'

interface ReviewPaneProps {
  sessionId: string
  /** The undo of all that is under review. */
  whole: Reversal
  /** Whose changes they are: "session". */
  noun: string
  planned: PlannedPath
}

export function ReviewPane({ sessionId, whole, noun, planned }: ReviewPaneProps): ReactNode {
  const { subtask } = whole.scope
  const { path, file, uncertain } = planned
  const isUncertain = uncertain === 'all'
  const { value: diff, error, pending, reload } = usePathDiff(sessionId, whole, path, isUncertain)
  const reverting = useRequest<'reverted' | 'stale'>()
  const [isWhole, setWhole] = useState(false)
  const hasHunks = diff !== undefined && diff.hunks.length > 0 && !isUncertain

  function revert(hunk: number, fingerprint: string): void {
    if (pending || reverting.pending) return
    dismissOutcome()
    reverting.run(async () => {
      try {
        await call('changes.revert_hunk', { session_id: sessionId, subtask, path, hunk, fingerprint })
        return 'reverted'
      } catch (failure) {
        if (hasCode(failure, 'stale_file')) return 'stale'
        throw failure
      } finally {
        reload()
      }
    })
  }

  return (
    <section className="split-pane" aria-label={path}>
      <PaneHeader path={path}>
        {hasHunks && (
          <Button look="quiet" aria-pressed={isWhole} onClick={() => setWhole(!isWhole)}>
            Whole file
          </Button>
        )}
        <ReverseButton icon={Undo2} action="undo" scope={{ subtask, path, include_uncertain: isUncertain }}>
          Revert {file?.entry === 'directory' ? 'folder' : 'file'}
        </ReverseButton>
      </PaneHeader>
      <div className="pane-notes hint">
        {diff?.conflict && <p className="warn">{diff.conflict} Some of these lines may be your own.</p>}
        {file?.entry === 'directory' && <p>This is the folder itself. What is in it is listed on its own.</p>}
        {isUncertain && <p>{UNCERTAIN}</p>}
        {file?.certainty === 'seen_during' && <p>{doubtOf(file)}</p>}
        {uncertain === 'some' && <p>This file also has uncertain changes, which are not shown here.</p>}
        {hasHunks && !isWhole && diff.mode && <p>Permissions {diff.mode}</p>}
      </div>
      {reverting.error && <Callout tone="bad">{reverting.error}</Callout>}
      {reverting.value === 'stale' && !reverting.error && (
        <Callout tone="warn">
          The file changed after this diff was shown, so nothing was reverted. This is the new diff.
        </Callout>
      )}
      {error && <Failed title="The diff did not load" error={error} retry={reload} />}
      {!error && !diff && <Loading>Loading the diff…</Loading>}
      {!error && diff && hasHunks && !isWhole && <Hunks diff={diff} onRevert={revert} />}
      {!error && diff && (!hasHunks || isWhole) && (
        <Comparison
          key={diff.fingerprint}
          path={path}
          from={{
            label: `Without this ${noun}`,
            content: diff.restored,
          }}
          to={{ label: 'Now', content: diff.current }}
          mode={diff.mode}
        />
      )}
    </section>
  )
}

interface HunksProps {
  diff: PathDiff
  onRevert(hunk: number, fingerprint: string): void
}

function Hunks({ diff: { hunks, truncated, fingerprint }, onRevert }: HunksProps): ReactNode {
  return (
    <div className="review-hunks">
      {hunks.map((hunk, index) => {
        const count = { added: countLines(hunk, '+'), removed: countLines(hunk, '-') }
        return (
          <div key={index} className="review-hunk" role="group" aria-label={`Hunk ${index + 1}`}>
            <div className="row">
              <span className="hint">Line {hunk.new_start}</span>
              <DiffCount {...count} />
              <span className="grow" />
              <ArmedButton
                look="quiet"
                icon={Undo2}
                subject={fingerprint}
                aria-label={`Revert hunk ${index + 1}`}
                onClick={() => onRevert(index, fingerprint)}
              >
                Revert
              </ArmedButton>
            </div>
            <InlineDiff diff={{ ...count, hunks: [hunk], truncated: false }} />
          </div>
        )
      })}
      {truncated && <p className="hint">This diff is cut short. “Whole file” shows all of it.</p>}
    </div>
  )
}

function countLines({ lines }: DiffHunk, sign: string): number {
  return lines.filter((line) => line.startsWith(sign)).length
}
