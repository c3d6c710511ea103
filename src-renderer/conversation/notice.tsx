import type { ErrorInfo } from '@shared/errors'
import type { Notice } from '@shared/messages'
import { Coins, Cpu, FoldVertical, Info, RotateCw, Settings } from 'lucide-react'
import type { ReactNode } from 'react'
import { focusComposer } from '../composer/focus'
import { ModelMenu } from '../composer/model-picker'
import { openSettings } from '../settings/store'
import { Button } from '../ui/button'
import { showError } from '../ui/errors'
import { Callout } from '../ui/feedback'
import { CompactionMarker } from './compaction-marker'
import { compactSession, retryTurn } from './resume'
import { useIsReadOnly } from './shown'
import { useConversation } from './store'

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
  const actions = canRetry && !isReadOnly && (
    <>
      <Button icon={RotateCw} onClick={() => retryTurn().then(focusComposer, showError)}>
        Retry
      </Button>
      <WaysOut error={error} />
    </>
  )
  return (
    <Callout tone="bad" actions={actions}>
      {text}
    </Callout>
  )
}

function WaysOut({ error: { code, kind } }: { error: ErrorInfo }): ReactNode {
  const session = useConversation(({ view }) => view?.session)
  if (code === 'spending_limit') {
    return (
      <Button icon={Coins} onClick={() => openSettings({ type: 'spending' })}>
        Change the limit
      </Button>
    )
  }
  return (
    <>
      {code === 'context_overflow' && session && (
        <>
          <Button
            icon={FoldVertical}
            onClick={() => compactSession(session.id).then(focusComposer, showError)}
          >
            Compact now
          </Button>
          <ModelMenu model={session.model} trigger={<Button icon={Cpu}>Switch model</Button>} />
        </>
      )}
      {(kind === 'model' || kind === 'config') && (
        <Button icon={Settings} onClick={() => openSettings()}>
          Open settings
        </Button>
      )}
    </>
  )
}
