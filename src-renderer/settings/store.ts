import type { Input } from '@shared/contract'
import type { Settings } from '@shared/settings'
import { create } from 'zustand'
import { call } from '../client/call'

export type SettingsPage =
  | { type: 'models' }
  | { type: 'permissions' }
  | { type: 'snapshots' }
  | { type: 'new-model' }
  | { type: 'edit-model'; name: string }

interface SettingsState {
  settings: Settings | null
  /** Null while the settings screen is closed. */
  page: SettingsPage | null
}

export const useSettings = create<SettingsState>(() => ({ settings: null, page: null }))

export function openSettings(page: SettingsPage = { type: 'models' }): void {
  useSettings.setState({ page })
}

export function closeSettings(): void {
  useSettings.setState({ page: null })
}

export async function loadSettings(): Promise<void> {
  useSettings.setState({ settings: await call('settings.get', {}) })
}

export async function updateSettings(input: Input<'settings.update'>): Promise<void> {
  useSettings.setState({ settings: await call('settings.update', input) })
}

export async function saveModel(input: Input<'models.save'>): Promise<void> {
  useSettings.setState({ settings: await call('models.save', input) })
}

export async function removeModel(name: string): Promise<void> {
  useSettings.setState({ settings: await call('models.remove', { name }) })
}
