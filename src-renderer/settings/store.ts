import type { Input } from '@shared/contract'
import type { Settings } from '@shared/settings'
import { create } from 'zustand'
import { call } from '../client/call'
import { useWorkspaces, workspaceInReach } from '../workspaces/store'
import type { SETTINGS_PAGES } from './pages'

export type SettingsPage =
  | { type: (typeof SETTINGS_PAGES)[number]['type'] }
  | { type: 'find-model' }
  | { type: 'new-model' }
  | { type: 'edit-model'; name: string }

interface SettingsState {
  /** The user's own, which the settings screen edits. */
  settings: Settings | null
  /** With what a trusted workspace adds. */
  merged: { workspace: string; settings: Settings } | null
  /** Null while the settings screen is closed. */
  page: SettingsPage | null
}

export const useSettings = create<SettingsState>(() => ({ settings: null, merged: null, page: null }))

export function openSettings(page: SettingsPage = { type: 'models' }): void {
  useSettings.setState({ page })
}

export function closeSettings(): void {
  useSettings.setState({ page: null })
}

export async function loadSettings(): Promise<void> {
  await showSettings(await call('settings.get', {}))
}

export async function updateSettings(input: Input<'settings.update'>): Promise<void> {
  await showSettings(await call('settings.update', input))
}

export async function saveModel(input: Input<'models.save'>): Promise<void> {
  await showSettings(await call('models.save', input))
}

export async function removeModel(name: string): Promise<void> {
  await showSettings(await call('models.remove', { name }))
}

/** The settings that hold in the open workspace. */
export function useWorkspaceSettings(): Settings | null {
  const workspace = useWorkspaces(({ current }) => current?.path)
  return useSettings(({ settings, merged }) =>
    merged && merged.workspace === workspace ? merged.settings : settings,
  )
}

async function showSettings(settings: Settings): Promise<void> {
  useSettings.setState({ settings })
  const workspace = workspaceInReach()
  const merged =
    workspace === undefined ? null : { workspace, settings: await call('settings.get', { workspace }) }
  if (workspace === workspaceInReach()) useSettings.setState({ merged })
}
