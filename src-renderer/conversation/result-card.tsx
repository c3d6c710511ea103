import { callKey } from '@shared/change-origin'
import type { ToolResult } from '@shared/messages'
import { SquareArrowOutUpRight } from 'lucide-react'
import { memo, type ReactNode, use, useMemo } from 'react'
import { CallChanges, CallGaps, CallUndo, useCallGroup } from '../changes/call-changes'
import { openFile } from '../files/store'
import { Button, IconButton } from '../ui/button'
import { CopyButton } from '../ui/copy-button'
import { DiffCount } from '../ui/diff-count'
import { duration } from '../ui/format'
import { spellPath } from '../ui/hidden-characters'
import { Revealed } from '../ui/revealed'
import { Body } from './bodies/body'
import { Images } from './bodies/images'
import { placeOf } from './call-place'
import { Card, UnfoldCards, useFold } from './card'
import { Gist } from './helpers/agent-work'
import { OutcomeMark } from './outcome'
import { Output } from './output'
import { useIsReadOnly } from './shown'
import { DELEGATE_TASK, lookOf, SPAWN_AGENT, SUBMIT_PLAN, SUBMIT_VERDICT } from './tools'

/** What these hold is the point of their turn. */
const ALWAYS_UNFOLDED = new Set([DELEGATE_TASK, SUBMIT_PLAN, SUBMIT_VERDICT])

interface ResultCardProps {
  result: ToolResult
  /** The call's arguments, unless it is on an earlier page. */
  json?: string
  turn: number
  featured: boolean
}

export const ResultCard = memo(function ResultCard({
  result,
  json,
  turn,
  featured,
}: ResultCardProps): ReactNode {
  const { name, details, images = [] } = result
  const isReadOnly = useIsReadOnly()
  const group = useCallGroup(isReadOnly ? null : callKey(turn, result.call_id))
  const place = useMemo(() => placeOf(result, json), [result, json])
  const isSilent = (details?.type === 'command' || details?.type === 'mcp') && details.output.trim() === ''
  // With details, such as a command's, the summary already says how it failed.
  const hasGist =
    result.outcome === 'error' ? details === undefined : name === SPAWN_AGENT && result.outcome === 'ok'
  const note = (
    <>
      {details?.type === 'diff' && <DiffCount {...details.diff} />}
      {hasGist && <Gist text={result.text} />}
      <CallChanges group={group} recorded={result.recorded} />
      {result.rejected_hunks !== undefined && <span className="badge warn">Applied in part</span>}
      {result.amended && <span className="badge">Edited by you</span>}
    </>
  )
  const actions = (
    <>
      {place && (
        <IconButton
          icon={SquareArrowOutUpRight}
          label={`Open ${spellPath(place.path)}`}
          onClick={() => openFile(place.path, place.line)}
        />
      )}
      {details?.type === 'command' && <CopyButton label="Copy the command" text={details.command} />}
      {group && <CallUndo group={group} />}
    </>
  )
  const state = (
    <>
      {details?.type === 'command' && <span className="card-duration">{duration(details.duration_ms)}</span>}
      <OutcomeMark outcome={result.outcome} />
    </>
  )
  return (
    <>
      <Card
        icon={lookOf(name).icon}
        title={result.summary}
        note={note}
        actions={actions}
        state={state}
        unfolded={(featured && !isSilent) || details?.type === 'question' || ALWAYS_UNFOLDED.has(name)}
      >
        {images.length > 0 && <Images images={images} title={result.summary} />}
        <Body result={result} json={json} path={place?.path} />
        <Footer result={result} isSilent={isSilent} />
      </Card>
      <CallGaps group={group} recorded={result.recorded} />
    </>
  )
})

function Footer({ result, isSilent }: { result: ToolResult; isSilent: boolean }): ReactNode {
  const { details, text, decided_by = [] } = result
  const hidesText = details !== undefined
  // A search may have found words that only this text holds. A command's output holds them too.
  const [showsText, toggle] = useFold(false, use(UnfoldCards) && hidesText && details.type !== 'command')
  const remarks = [
    ...(isSilent ? ['No output'] : []),
    ...decided_by,
    ...(details?.type === 'mcp' ? ['Undo covers only the workspace'] : []),
  ]
  if (!hidesText && remarks.length === 0) return null
  return (
    <>
      <footer className="card-footer row">
        <p className="grow hint">
          <Revealed text={remarks.join(' · ')} />
        </p>
        {hidesText && (
          <Button look="quiet" aria-pressed={showsText} onClick={toggle}>
            What the model was told
          </Button>
        )}
      </footer>
      {showsText && <Output text={text} noun="model’s text" />}
    </>
  )
}
