import { ACTION_IDS, type ActionId, ACTIONS } from '@shared/actions'
import type { Session, Workspace } from '@shared/sessions'
import type { Settings } from '@shared/settings'
import { Cpu, Folder, MessageSquare, Plus, Shield, Workflow } from 'lucide-react'
import type { Task } from '@shared/tasks'
import { keyOf } from '../ui/action-keys'
import { applies, runAction } from '../app/actions'
import { useAppearance } from '../ui/appearance'
import { type Choices, choose } from '../composer/choices'
import { titleOf } from '../sessions/actions'
import { openSession } from '../sessions/store'
import { MODES } from '../settings/modes'
import { SETTINGS_PAGES } from '../settings/pages'
import { openSettings } from '../settings/store'
import { nameOf } from '../tasks/looks'
import { showTask } from '../tasks/store'
import { announce } from '../ui/announce'
import { showError } from '../ui/errors'
import { folderName, moment } from '../ui/format'
import { openWorkspace } from '../workspaces/store'
import { ACTION_LOOKS } from './action-looks'
import type { PaletteCommand } from './commands'

export function commandsOfActions(): PaletteCommand[] {
  return ACTION_IDS.filter((id) => id !== 'palette' && applies(id)).map((id) => ({
    ...ACTION_LOOKS[id],
    id,
    label: ACTIONS[id].label,
    shortcut: keyOf(id),
    isCurrent: isInForce(id),
    act: () => runAction(id),
  }))
}

export function commandsOfSessions(sessions: readonly Session[]): PaletteCommand[] {
  return sessions.map((session) => ({
    id: session.id,
    label: titleOf(session),
    icon: MessageSquare,
    detail: moment(session.updated_at),
    keywords: 'session',
    act: () => openSession(session.id),
  }))
}

export function commandsOfTasks(tasks: readonly Task[]): PaletteCommand[] {
  return tasks.map((task) => ({
    id: task.id,
    label: nameOf(task),
    icon: Workflow,
    detail: task.status,
    keywords: 'task',
    act: () => showTask(task.id),
  }))
}

export function commandsOfWorkspaces(
  workspaces: readonly Workspace[],
  shortPath: (path: string) => string,
): PaletteCommand[] {
  return workspaces.map(({ path }) => ({
    id: `workspace ${path}`,
    label: folderName(path),
    icon: Folder,
    detail: shortPath(path),
    keywords: 'recent workspace folder',
    act: () => void openWorkspace(path).catch(showError),
  }))
}

export function commandsOfChoices(choices: Choices, models: Settings['models']): PaletteCommand[] {
  function choice(label: string, chosen: Choices): Pick<PaletteCommand, 'label'> & { act(): void } {
    return {
      label,
      act() {
        choose(chosen)
        announce(label)
      },
    }
  }
  return [
    ...MODES.map(({ id, label, explanation }) => ({
      ...choice(`Mode: ${label}`, { permission_mode: id }),
      icon: Shield,
      detail: explanation,
      keywords: id === 'read-only' ? 'permission plan first' : 'permission',
      isCurrent: id === choices.permission_mode,
    })),
    ...models.map(({ name, settings }) => ({
      ...choice(`Model: ${name}`, { model: name }),
      icon: Cpu,
      detail: settings.model,
      keywords: 'switch',
      isCurrent: name === choices.model,
    })),
  ]
}

export const SETTINGS_COMMANDS: readonly PaletteCommand[] = [
  ...SETTINGS_PAGES.map(({ type, icon, label }) => ({
    label: `Settings: ${label}`,
    icon,
    act: () => openSettings({ type }),
  })),
  { label: 'Add a model…', icon: Plus, act: () => openSettings({ type: 'new-model' }) },
]

function isInForce(id: ActionId): boolean {
  return id === `theme-${useAppearance.getState().theme}`
}
