import { type Appearance, appearanceIn, nextZoom, type Theme } from '@shared/appearance'
import { create } from 'zustand'
import { announce } from './announce'
import { applyTheme } from './theme'
import { rememberAppearance } from './window-memory'

export const useAppearance = create<Appearance>(() => appearanceIn(undefined))

export function showAppearance(appearance: Appearance): void {
  useAppearance.setState(appearance)
  applyTheme(appearance.theme)
}

export function setTheme(theme: Theme): void {
  change({ theme })
}

/** 0 goes back to the actual size. */
export function zoomBy(step: 1 | 0 | -1): void {
  const zoom = step === 0 ? 1 : nextZoom(useAppearance.getState().zoom, step)
  change({ zoom })
  announce(`Zoom ${percent(zoom)}`)
}

export function percent(zoom: number): string {
  return `${Math.round(zoom * 100)}%`
}

function change(part: Partial<Appearance>): void {
  showAppearance({ ...useAppearance.getState(), ...part })
  rememberAppearance(useAppearance.getState())
}
