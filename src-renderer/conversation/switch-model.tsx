import { Cpu } from 'lucide-react'
import type { ReactNode } from 'react'
import { call } from '../client/call'
import { useNewSessionChoices } from '../composer/choices'
import { NewModelActions } from '../settings/models/new-model-actions'
import { useWorkspaceSettings } from '../settings/store'
import { Button } from '../ui/button'
import { showError } from '../ui/errors'
import { Menu, MenuAction, MenuSeparator } from '../ui/menu'
import { useConversation } from './store'

interface SwitchModelProps {
  /** It is not offered. */
  failed: string | undefined
  /** Runs once the session has the new model. */
  onRetry(): void | Promise<void>
}

/** One choice switches the session's model and tries again. */
export function SwitchModel({ failed, onRetry }: SwitchModelProps): ReactNode {
  const others = useWorkspaceSettings()?.models.filter(({ name }) => name !== failed) ?? []

  async function retryWith(model: string): Promise<void> {
    const { sessionId } = useConversation.getState()
    if (sessionId === null) useNewSessionChoices.setState({ model })
    else await call('sessions.update', { session_id: sessionId, model })
    // The retry is for the open session, which may be another by now.
    if (useConversation.getState().sessionId === sessionId) await onRetry()
  }

  return (
    <Menu
      trigger={<Button icon={Cpu}>Switch model</Button>}
      heading={others.length > 0 ? 'Retry with' : 'No other model is set up'}
    >
      {others.map(({ name, settings }) => (
        <MenuAction
          key={name}
          icon={Cpu}
          detail={settings.model}
          onSelect={() => retryWith(name).catch(showError)}
        >
          {name}
        </MenuAction>
      ))}
      {others.length > 0 && <MenuSeparator />}
      <NewModelActions />
    </Menu>
  )
}
