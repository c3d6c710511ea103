import { TOUR_MODEL } from '@shared/tour'
import { ChevronDown, Settings, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { NewModelActions } from '../settings/models/new-model-actions'
import { openSettings, useWorkspaceSettings } from '../settings/store'
import { Button } from '../ui/button'
import { Menu, MenuAction, MenuChoice, MenuSeparator } from '../ui/menu'
import { choose } from './choices'

export function ModelPicker({ model }: { model: string | undefined }): ReactNode {
  const models = useWorkspaceSettings()?.models ?? []
  const isMissing = model !== undefined && model !== TOUR_MODEL && !models.some(({ name }) => name === model)
  const label = isMissing ? `${model} (not set up)` : (model ?? (models.length > 0 ? 'Model' : 'No model'))
  const trigger = (
    <Button look="quiet" className="model-picker" aria-label={`Model: ${label}`}>
      {isMissing && <TriangleAlert className="warn" />}
      <span className="truncate">{label}</span>
      <ChevronDown />
    </Button>
  )
  return (
    <Menu trigger={trigger}>
      {models.map(({ name, settings }) => (
        <MenuChoice
          key={name}
          label={name}
          detail={settings.model}
          checked={name === model}
          onSelect={() => choose({ model: name })}
        />
      ))}
      {models.length > 0 && <MenuSeparator />}
      <NewModelActions />
      <MenuAction icon={Settings} onSelect={() => openSettings()}>
        Manage models…
      </MenuAction>
    </Menu>
  )
}
