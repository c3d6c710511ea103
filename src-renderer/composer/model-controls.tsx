import { TOUR_MODEL } from '@shared/tour'
import type { ReactNode } from 'react'
import { useConversation } from '../conversation/store'
import { useFacts } from '../settings/models/use-facts'
import { useSettings, useWorkspaceSettings } from '../settings/store'
import { useChoices } from './choices'
import { ContextMeter } from './context-meter'
import { ModelPicker } from './model-picker'
import { ThinkingPicker } from './thinking-picker'

/** The model, its thinking and its context. If its server cannot be asked, a message will say so: these do without. */
export function ModelControls({ workspace }: { workspace: string }): ReactNode {
  const { model, thinking } = useChoices()
  const entry = useWorkspaceSettings()?.models.find(({ name }) => name === model)
  // A server that was down at first may be up once it has answered, or after a visit to Settings.
  const hasAnswered = useConversation(({ view }) => Boolean(view?.session.context))
  const inSettings = useSettings(({ page }) => page !== null)
  const { facts } = useFacts(entry, workspace, `${hasAnswered} ${inSettings}`)
  return (
    <>
      <ModelPicker model={model} />
      {entry && facts?.thinking !== false && (
        <ThinkingPicker chosen={thinking} fallback={entry.settings.thinking} />
      )}
      <span className="grow" />
      {model !== undefined && model !== TOUR_MODEL && <ContextMeter window={facts?.context_window} />}
    </>
  )
}
