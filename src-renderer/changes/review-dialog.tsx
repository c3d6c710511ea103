import { CircleCheck, File } from 'lucide-react'
import { type ReactNode, useMemo } from 'react'
import { counted } from '@shared/words'
import { useTasks } from '../tasks/store'
import { Button } from '../ui/button'
import { Failed, Loading, Placeholder } from '../ui/feedback'
import { Modal } from '../ui/modal'
import { KindIcon, PathName, VERBS } from './looks'
import { NotCovered } from './not-covered'
import { OutcomeNotice } from './outcome-notice'
import { usePathFilter } from './path-filter'
import { PathList } from './path-list'
import { type PlannedPath, plannedPaths } from './plan'
import { RedoLatest } from './reverse-button'
import { ReviewPane } from './review-pane'
import { type Reversal, type Review, setReview, useChanges } from './store'
import { usePlan } from './use-plan'

/** What the session did to a path is the inverse of what its undo would do. */
const INVERSE = { create: 'delete', modify: 'modify', delete: 'create' } as const

/** The session's net diff, file by file. */
export function ReviewDialog({ sessionId, path, subtask }: Review & { sessionId: string }): ReactNode {
  const whole = useMemo<Reversal>(() => ({ action: 'undo', scope: { subtask } }), [subtask])
  const { value: plan, error, reload } = usePlan(sessionId, whole)
  const noun = useTasks(({ openId }) =>
    subtask !== undefined ? 'subtask' : openId === sessionId ? 'task' : 'session',
  )
  const canRedo = useChanges(({ groups }) => groups.turns.some(({ undone }) => undone > 0))
  const paths = useMemo(() => (plan ? plannedPaths(plan).filter(({ implied }) => !implied) : []), [plan])
  const [listed, filter] = usePathFilter(paths)
  const shown = paths.find((planned) => planned.path === path) ?? nextFile(paths, path)
  const show = (planned: PlannedPath): void => setReview({ path: planned.path, subtask })

  return (
    <Modal
      title={
        subtask === undefined ? `Review the ${noun}’s changes` : `Review the changes of subtask ${subtask}`
      }
      size="full"
      onClose={() => setReview(null)}
    >
      {error && <Failed title="The review did not load" error={error} retry={reload} />}
      {!error && !plan && <Loading>Working out what has changed…</Loading>}
      {!error && plan && !shown && (
        <Placeholder icon={CircleCheck} title="Nothing to review">
          No file differs because of this {noun}.
        </Placeholder>
      )}
      {!error && shown && (
        <div className="split">
          <div className="split-list">
            <div className="row">{filter}</div>
            <PathList items={listed} shown={shown} onShow={show}>
              {(planned, tabIndex) => (
                <Row planned={planned} isShown={planned === shown} tabIndex={tabIndex} onShow={show} />
              )}
            </PathList>
          </div>
          <ReviewPane key={shown.path} sessionId={sessionId} whole={whole} noun={noun} planned={shown} />
        </div>
      )}
      <NotCovered lines={plan?.certain.not_covered ?? []} />
      <div className="review-outcome">
        <OutcomeNotice />
      </div>
      <footer className="modal-footer row">
        <span className="grow hint">
          {shown &&
            `${counted(paths.length, 'path')}. A revert is written at once, and can be taken back under Changes.`}
        </span>
        {canRedo && <RedoLatest />}
        <Button onClick={() => setReview(null)}>Done</Button>
      </footer>
    </Modal>
  )
}

/** A reverted file leaves the list, and the review goes on from where it was. */
function nextFile(paths: PlannedPath[], after = ''): PlannedPath | undefined {
  const files = paths.filter(({ file }) => file?.entry !== 'directory')
  return files.find(({ path }) => path > after) ?? files.at(-1) ?? paths[0]
}

interface RowProps {
  planned: PlannedPath
  isShown: boolean
  tabIndex: number
  onShow(planned: PlannedPath): void
}

function Row({ planned, isShown, tabIndex, onShow }: RowProps): ReactNode {
  const { path, file, damaged, uncertain } = planned
  const warning = damaged ? 'Damaged' : uncertain === 'all' && 'Uncertain'
  const description = `${VERBS[INVERSE[file?.kind ?? 'modify']]} ${path}${warning ? ` (${warning})` : ''}`
  return (
    <button
      className="list-item"
      tabIndex={tabIndex}
      aria-current={isShown}

      title={description}
      onClick={() => onShow(planned)}
    >
      {file ? <KindIcon kind={INVERSE[file.kind]} entry={file.entry} /> : <File />}
      <PathName path={path} entry={file?.entry} spoken={description} />
      {warning && (
        <span className="badge warn" aria-hidden>
          {warning}
        </span>
      )}
    </button>
  )
}
