import type { ErrorInfo } from '@shared/errors'
import { Coins, FoldVertical, HardDrive, Play, RotateCw, Settings } from 'lucide-react'
import type { ReactNode } from 'react'
import { useChoices } from '../composer/choices'
import { focusComposer } from '../composer/focus'
import { openSettings, type SettingsPage, useSettings } from '../settings/store'
import { Button } from '../ui/button'
import { CopyButton } from '../ui/copy-button'
import { showError } from '../ui/errors'
import { Callout } from '../ui/feedback'
import { compactSession } from './resume'
import { useConversation } from './store'
import { SwitchModel } from './switch-model'
import { ADVICE, type WayOut } from './ways-out'
import './failure.css'

interface FailureCalloutProps {
  error: ErrorInfo
  /** In place of the error's own message. */
  text?: string
  /** Without it, the failure is past, and nothing is offered. */
  onRetry?(): void | Promise<void>
}

/** What happened, and the next steps that suit it. */
export function FailureCallout({ error, text = error.message, onRetry }: FailureCalloutProps): ReactNode {
  const { heading, ways } = ADVICE[error.code]
  const actions =
    onRetry &&
    ways.length > 0 &&
    ways.map((way) => <Way key={way} way={way} error={error} onRetry={onRetry} />)
  return (
    <div className="failure" data-past={!onRetry}>
      <Callout tone="bad" actions={actions}>
        <p className="failure-heading">{heading}</p>
        <p>{text}</p>
      </Callout>
      <CopyButton label="Copy the error" text={text} />
    </div>
  )
}

interface WayProps {
  way: WayOut
  error: ErrorInfo
  onRetry(): void | Promise<void>
}

function Way({ way, error, onRetry }: WayProps): ReactNode {
  const sessionId = useConversation((state) => state.sessionId)
  const chosen = useChoices().model
  const name = error.model ?? chosen
  // A workspace's own models are not edited in Settings.
  const isEditable = useSettings(({ settings }) => settings?.models.some((model) => model.name === name))

  async function retry(): Promise<void> {
    await onRetry()
    focusComposer()
  }

  const toSettings = (icon: typeof Settings, label: string, page: SettingsPage): ReactNode => (
    <Button icon={icon} onClick={() => openSettings(page)}>
      {label}
    </Button>
  )

  switch (way) {
    case 'retry':
    case 'continue':
      return (
        <Button icon={way === 'retry' ? RotateCw : Play} onClick={() => retry().catch(showError)}>
          {way === 'retry' ? 'Retry' : 'Continue'}
        </Button>
      )
    case 'switch':
      return <SwitchModel failed={name} onRetry={retry} />
    case 'compact':
      return (
        sessionId !== null && (
          <Button
            icon={FoldVertical}
            onClick={() => compactSession(sessionId).then(focusComposer, showError)}
          >
            Compact now
          </Button>
        )
      )
    case 'settings':
      return toSettings(
        Settings,
        'Open settings',
        name && isEditable ? { type: 'edit-model', name } : { type: 'models' },
      )
    case 'models':
      return toSettings(Settings, 'Open settings', { type: 'models' })
    case 'limit':
      return toSettings(Coins, 'Change the limit', { type: 'spending' })
    case 'space':
      return toSettings(HardDrive, 'Free up space', { type: 'snapshots' })
  }
}
