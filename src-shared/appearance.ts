export const THEMES = [
  { id: 'system', label: 'System' },
  { id: 'light', label: 'Light' },
  { id: 'dark', label: 'Dark' },
] as const

export type Theme = (typeof THEMES)[number]['id']

export const ZOOMS = [0.67, 0.75, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2] as const

export interface Appearance {
  theme: Theme
  zoom: number
}

/** Of anything, such as a damaged file. What is not valid is the default. */
export function appearanceIn(value: unknown): Appearance {
  const { theme, zoom } = Object(value) as Record<string, unknown>
  return {
    theme: THEMES.find(({ id }) => id === theme)?.id ?? 'system',
    zoom: ZOOMS.find((step) => step === zoom) ?? 1,
  }
}

export function nextZoom(zoom: number, step: 1 | -1): number {
  return (step === 1 ? ZOOMS.find((each) => each > zoom) : ZOOMS.findLast((each) => each < zoom)) ?? zoom
}
