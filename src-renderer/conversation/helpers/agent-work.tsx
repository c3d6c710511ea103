import type { ToolResult } from '@shared/messages'
import { Footprints } from 'lucide-react'
import { createElement, type ReactNode, use } from 'react'
import { Markdown } from '../../ui/markdown/markdown'
import { Card, UnfoldCards } from '../card'
import { NestedTranscript } from './nested'
import { useChild } from './use-child'
import './helpers.css'

export function AgentWork({ sessionId }: { sessionId: string }): ReactNode {
  const transcript = use(NestedTranscript)
  return (
    <div className="agent-work">
      <UnfoldCards value={false}>{transcript && createElement(transcript, { sessionId })}</UnfoldCards>
    </div>
  )
}

/** The report as the model above got it, then the steps that led to it. */
export function AgentReport({ result: { call_id, text, outcome } }: { result: ToolResult }): ReactNode {
  const childId = useChild(call_id)
  return (
    <>
      <div className="card-scroll card-prose soft-prose">
        <Markdown text={text} />
      </div>
      {childId && (
        <div className="agent-steps">
          <Card icon={Footprints} title="Its steps" unfolded={outcome !== 'ok'}>
            <AgentWork sessionId={childId} />
          </Card>
        </div>
      )}
    </>
  )
}

/** The start of a report, for the card's one line. */
export function Gist({ text }: { text: string }): ReactNode {
  const [line = ''] = text.trimStart().slice(0, 300).split('\n', 1)
  return <span className="card-gist truncate">{line.replace(/^[#>\s]+|\*\*|`/g, '')}</span>
}
