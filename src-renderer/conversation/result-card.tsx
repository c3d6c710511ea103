import { callKey } from '@shared/change-origin'
import type { ToolResult } from '@shared/messages'
import { memo, type ReactNode, use, useState } from 'react'
import { CallChanges } from '../changes/call-changes'
import { Button } from '../ui/button'
import { DiffCount } from '../ui/diff-count'
import { duration } from '../ui/format'
import { Revealed } from '../ui/revealed'
import { Body } from './bodies/body'
import { Images } from './bodies/images'
import { Card, UnfoldCards } from './card'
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
  const note = (
    <>
      {details?.type === 'diff' && <DiffCount {...details.diff} />}
      {name === SPAWN_AGENT && result.outcome === 'ok' && <Gist text={result.text} />}
      {result.amended && <span className="badge">Edited by you</span>}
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
        state={state}
        unfolded={featured || details?.type === 'question' || ALWAYS_UNFOLDED.has(name)}
      >
        {images.length > 0 && <Images images={images} title={result.summary} />}
        <Body result={result} json={json} />
        <Footer result={result} />
      </Card>
      <CallChanges call={isReadOnly ? null : callKey(turn, result.call_id)} recorded={result.recorded} />
    </>
  )
})

function Footer({ result: { details, text, decided_by = [] } }: { result: ToolResult }): ReactNode {
  const hidesText = details !== undefined
  // A search may have found words that only this text holds. A command's output holds them too.
  const [showsText, setShowsText] = useState(use(UnfoldCards) && hidesText && details.type !== 'command')
  const remarks = details?.type === 'mcp' ? [...decided_by, 'Undo covers only the workspace'] : decided_by
  if (!hidesText && remarks.length === 0) return null
  return (
    <>
      <footer className="card-footer row">
        <p className="grow hint">
          <Revealed text={remarks.join(' · ')} />
        </p>
        {hidesText && (
          <Button look="quiet" aria-pressed={showsText} onClick={() => setShowsText(!showsText)}>
            What the model was told
          </Button>
        )}
      </footer>
      {showsText && <Output text={text} />}
    </>
  )
}
