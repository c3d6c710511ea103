import type { Theme } from '@shared/appearance'
import { create } from 'zustand'

export type Scheme = 'light' | 'dark'

const SYSTEM_IS_DARK = matchMedia('(prefers-color-scheme: dark)')

/** The scheme in force, for what cannot take its colours from the style sheets. */
export const useScheme = create<Scheme>(schemeInForce)

SYSTEM_IS_DARK.addEventListener('change', () => useScheme.setState(schemeInForce(), true))

export function applyTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme
  useScheme.setState(schemeInForce(), true)
}

/** A token such as `--page`, as `#rrggbb` or `#rrggbbaa` in the scheme in force. */
export function colourOf(token: string): string {
  const probe = document.body.appendChild(document.createElement('i'))
  probe.style.cssText = `color: var(${token}); forced-color-adjust: none`
  const channels = (getComputedStyle(probe).color.match(/[\d.]+/g) ?? []).map(Number)
  probe.remove()
  const bytes = channels.map((value, index) => Math.round(index === 3 ? value * 255 : value))
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`
}

function schemeInForce(): Scheme {
  const { theme } = document.documentElement.dataset
  if (theme === 'light' || theme === 'dark') return theme
  return SYSTEM_IS_DARK.matches ? 'dark' : 'light'
}
