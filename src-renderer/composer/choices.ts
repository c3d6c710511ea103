import type { PermissionMode } from '@shared/permissions'
import type { Session } from '@shared/sessions'
import type { Settings, Thinking } from '@shared/settings'
import { create } from 'zustand'
import { call } from '../client/call'
import { useConversation } from '../conversation/store'
import { useWorkspaceSettings } from '../settings/store'
import { showError } from '../ui/errors'

export interface Choices {
  model?: string
  permission_mode?: PermissionMode
  thinking?: Thinking
}

/** What the user has picked for the session that is not stored yet. */
export const useNewSessionChoices = create<Choices>(() => ({}))

/** The model, mode and thinking that the next message goes to. */
export function useChoices(): Choices {
  const isNew = useConversation((state) => state.sessionId === null)
  const session = useConversation((state) => state.view?.session)
  const picked = useNewSessionChoices()
  const settings = useWorkspaceSettings()
  return isNew ? withDefaults(picked, settings) : choicesOf(session)
}

/** The same outside a component. What is left out is the config's. */
export function currentChoices(): Choices {
  const { sessionId, view } = useConversation.getState()
  return sessionId === null ? useNewSessionChoices.getState() : choicesOf(view?.session)
}

/** Null for `thinking` leaves it to the model again. */
export function choose(choices: Omit<Choices, 'thinking'> | { thinking: Thinking | null }): void {
  const { sessionId } = useConversation.getState()
  if (sessionId !== null) call('sessions.update', { session_id: sessionId, ...choices }).catch(showError)
  else
    useNewSessionChoices.setState(
      'thinking' in choices ? { thinking: choices.thinking ?? undefined } : choices,
    )
}

function withDefaults(picked: Choices, settings: Settings | null): Choices {
  const model = settings?.models.find(({ name }) => name === picked.model)?.name
  return {
    model: model ?? settings?.default_model ?? undefined,
    permission_mode: picked.permission_mode ?? settings?.permission_mode,
    thinking: picked.thinking,
  }
}

function choicesOf(session: Session | undefined): Choices {
  return {
    model: session?.model,
    permission_mode: session?.permission_mode,
    thinking: session?.thinking ?? undefined,
  }
}
