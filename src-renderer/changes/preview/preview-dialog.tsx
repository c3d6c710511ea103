import type { UndoResult } from '@shared/changes'
import { CircleCheck } from 'lucide-react'
import { type ReactNode, useEffect, useMemo, useState } from 'react'
import { counted } from '@shared/words'
import { call } from '../../client/call'
import { Button } from '../../ui/button'
import { Callout, Failed, Loading, Placeholder } from '../../ui/feedback'
import { spellPath } from '../../ui/hidden-characters'
import { Modal } from '../../ui/modal'
import { useRequest } from '../../ui/use-request'
import { ACTIONS } from '../looks'
import { NotCovered } from '../not-covered'
import { type PlannedPath, plannedPaths } from '../plan'
import { closePreview, type Preview } from '../store'
import { usePlan } from '../use-plan'
import { awaitsChoice, isTicked, NO_CHOICES, requestFor, stateOf } from './choices'
import { PreviewList } from './preview-list'
import { PreviewPane } from './preview-pane'

/** Shows what an undo or redo would do, and takes the user's choices. Nothing changes until they confirm. */
export function PreviewDialog({ sessionId, preview }: { sessionId: string; preview: Preview }): ReactNode {
  const { action, scope } = preview
  const { value: plan, error, pending, reload } = usePlan(sessionId, preview)
  const [choices, setChoices] = useState({ ...NO_CHOICES, kept: preview.kept ?? NO_CHOICES.kept })
  const [drafts, setDrafts] = useState<ReadonlyMap<string, string>>(new Map())
  const [shownPath, setShownPath] = useState<string>()
  const [leaving, setLeaving] = useState(false)
  const applying = useRequest<UndoResult>()

  const paths = useMemo(() => (plan ? plannedPaths(plan, choices.included) : []), [plan, choices.included])
  const ticked = useMemo(() => paths.filter((planned) => isTicked(planned, choices)), [paths, choices])
  const open = useMemo(() => paths.filter((planned) => awaitsChoice(planned, choices)), [paths, choices])
  const moved = open.filter(({ conflict }) => conflict && stateOf(conflict, choices) === 'moved')
  const unusedDrafts = [...drafts].filter(
    ([path]) => !paths.some((each) => each.path === path && each.conflict),
  )
  const notCovered = (choices.included.size > 0 ? plan?.withUncertain : plan?.certain)?.not_covered ?? []
  const shown = paths.find(({ path }) => path === shownPath) ?? open[0] ?? firstFile(paths)
  // Pinned, so that the pane stays put once its conflict is settled.
  if (shown && shown.path !== shownPath) setShownPath(shown.path)

  const nothing = plan?.withUncertain.status === 'nothing' && paths.length + notCovered.length === 0
  useEffect(() => {
    if (nothing && drafts.size === 0 && !applying.pending) closePreview(preview, { result: plan.certain })
  }, [nothing, drafts, applying.pending, preview, plan])

  function apply(): void {
    applying.run(async () => {
      const request = { session_id: sessionId, ...requestFor(scope, paths, choices, drafts) }
      const result = await call(`changes.${action}`, request).catch((failure: unknown) => {
        // It may have met a damaged copy, which a new dry run marks.
        reload()
        throw failure
      })
      if (result.status === 'conflict') {
        setShownPath(result.conflicts[0]?.path)
        reload()
      } else closePreview(preview, { result, kept: choices.kept })
      return result
    })
  }

  function cancel(): void {
    // It cannot be called back, and whoever waits for it must hear how it went.
    if (applying.pending) return
    if (drafts.size > 0) setLeaving(!leaving)
    else closePreview(preview)
  }

  const hasConflicts = paths.some(({ conflict }) => conflict)
  const title = hasConflicts ? `This ${action} conflicts with later edits` : `Preview the ${action}`
  const confirmLabel = ticked.length === 0 ? 'Change nothing' : hasConflicts ? 'Apply' : ACTIONS[action].label
  return (
    <Modal title={preview.title ?? title} size="full" onClose={cancel}>
      {applying.error && <Callout tone="bad">{applying.error}</Callout>}
      {error && plan && (
        <Callout tone="bad" actions={<Button onClick={reload}>Load again</Button>}>
          This preview may be out of date. {error}
        </Callout>
      )}
      {moved.length > 0 && (
        <Callout tone="warn">
          {moved.map(({ path }) => spellPath(path)).join(', ')} changed again while this was open, so nothing
          was applied. Look at the new content and choose again.
          {moved.some(({ path }) => drafts.has(path)) && ' The text that you typed is still under Edit.'}
        </Callout>
      )}
      {unusedDrafts.map(([path, text]) => (
        <Callout key={path} tone="warn">
          <p>
            {spellPath(path)} changed again and is no longer in conflict, so the text that you typed is not
            used. You can copy it:
          </p>
          <textarea
            className="input mono"
            aria-label={`The text that you typed for ${path}`}
            readOnly
            value={text}
          />
        </Callout>
      ))}
      {error && !plan && <Failed title="The preview did not load" error={error} retry={reload} />}
      {!error && !plan && <Loading>Working out what would change…</Loading>}
      {plan && !shown && (
        <Placeholder icon={CircleCheck} title="No file would change">
          All that was recorded is already as this {action} would leave it.
        </Placeholder>
      )}
      {shown && (
        <div className="split" inert={applying.pending}>
          <PreviewList
            paths={paths}
            shown={shown}
            choices={choices}
            onShow={({ path }) => setShownPath(path)}
            onChoose={setChoices}
          />
          <PreviewPane
            key={shown.path}
            sessionId={sessionId}
            reversal={preview}
            planned={shown}
            choices={choices}
            draft={drafts.get(shown.path)}
            onChoose={setChoices}
            onEdit={(text) => setDrafts((before) => new Map(before).set(shown.path, text))}
          />
        </div>
      )}
      <NotCovered lines={notCovered} open />
      {leaving ? (
        <footer key="leaving" className="modal-footer row">
          <span className="grow" role="alert">
            Discard the text that you typed?
          </span>
          <Button look="danger" onClick={() => closePreview(preview)}>
            Discard
          </Button>
          <Button autoFocus onClick={() => setLeaving(false)}>
            Keep editing
          </Button>
        </footer>
      ) : (
        <footer className="modal-footer row">
          <span className="grow hint" role="status">
            {applying.pending ? ACTIONS[action].doing : plan && summarize(paths, ticked, open)}
          </span>
          {open.some((planned) => planned !== shown) && (
            <Button onClick={() => setShownPath(nextOf(open, shown)?.path)}>Next conflict</Button>
          )}
          <Button disabled={applying.pending} onClick={cancel}>
            Cancel
          </Button>
          <Button
            look="primary"
            disabled={!plan || pending || applying.pending || open.length > 0}
            onClick={apply}
          >
            {applying.error
              ? 'Try again'
              : (preview.confirmLabel ?? (plan ? confirmLabel : ACTIONS[action].label))}
          </Button>
        </footer>
      )}
    </Modal>
  )
}

function firstFile(paths: PlannedPath[]): PlannedPath | undefined {
  return paths.find(({ file }) => file?.entry !== 'directory') ?? paths[0]
}

function nextOf(paths: PlannedPath[], shown?: PlannedPath): PlannedPath | undefined {
  return paths[(paths.findIndex((planned) => planned === shown) + 1) % paths.length]
}

function summarize(paths: PlannedPath[], ticked: PlannedPath[], open: PlannedPath[]): string {
  const state =
    open.length > 0
      ? `${counted(open.length, 'conflict needs', 'conflicts need')} your choice.`
      : `${ticked.length.toLocaleString('en-US')} of ${counted(paths.length, 'path')} ticked.`
  return paths.length > 0 ? `${state} Nothing has changed yet.` : ''
}
