import type { ErrorInfo } from '@shared/errors'
import type { Notice } from '@shared/messages'
import { Info, RotateCw, Settings } from 'lucide-react'
import type { ReactNode } from 'react'
import { focusComposer } from '../composer/focus'
import { openSettings } from '../settings/store'
import { Button } from '../ui/button'
import { showError } from '../ui/errors'
import { Callout } from '../ui/feedback'
import { retryTurn } from './store'

export function Remark({ text }: { text: string }): ReactNode {
  return (
    <p className="remark">
      <Info />
      <span className="grow verbatim">{text}</span>
    </p>
  )
}

export function NoticeView({ notice, canRetry }: { notice: Notice; canRetry: boolean }): ReactNode {
  const { text, error, warning } = notice
  if (error) return <FailureView text={text} error={error} canRetry={canRetry} />
  return warning ? <Callout tone="warn">{text}</Callout> : <Remark text={text} />
}

interface FailureViewProps {
  text: string
  error: ErrorInfo
  canRetry: boolean
}

export function FailureView({ text, error, canRetry }: FailureViewProps): ReactNode {
  const actions = canRetry && (
    <>
      <Button icon={RotateCw} onClick={() => retryTurn().then(focusComposer, showError)}>
        Retry
      </Button>
      {(error.kind === 'model' || error.kind === 'config') && (
        <Button icon={Settings} onClick={() => openSettings()}>
          Open settings
        </Button>
      )}
    </>
  )
  return (
    <Callout tone="bad" actions={actions}>
      {text}
    </Callout>
  )
}
