import type { ErrorInfo } from '@shared/errors'
import type { Notice } from '@shared/messages'
import { Info } from 'lucide-react'
import type { ReactNode } from 'react'
import { Callout } from '../ui/feedback'
import { CompactionMarker } from './compaction-marker'
import { FailureCallout } from './failure'
import { retryTurn } from './resume'
import { useIsReadOnly } from './shown'

export function Remark({ text }: { text: string }): ReactNode {
  return (
    <p className="remark">
      <Info />
      <span className="grow verbatim">{text}</span>
    </p>
  )
}

export function NoticeView({ notice, canRetry }: { notice: Notice; canRetry: boolean }): ReactNode {
  const { text, error, warning, compaction } = notice
  if (error) return <FailureView text={text} error={error} canRetry={canRetry} />
  return (
    <>
      {compaction && <CompactionMarker compaction={compaction} />}
      {warning ? <Callout tone="warn">{text}</Callout> : !compaction && <Remark text={text} />}
    </>
  )
}

interface FailureViewProps {
  text: string
  error: ErrorInfo
  canRetry: boolean
}

export function FailureView({ text, error, canRetry }: FailureViewProps): ReactNode {
  const isReadOnly = useIsReadOnly()
  return (
    <FailureCallout error={error} text={text} onRetry={canRetry && !isReadOnly ? retryTurn : undefined} />
  )
}
