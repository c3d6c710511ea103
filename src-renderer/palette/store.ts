import { flushSync } from 'react-dom'
import { create } from 'zustand'

export const usePalette = create<{ open: 'commands' | 'shortcuts' | null }>(() => ({ open: null }))

let opener: Element | null = null

export function openPalette(): void {
  opener = document.activeElement
  usePalette.setState({ open: 'commands' })
}

export function openShortcuts(): void {
  usePalette.setState({ open: 'shortcuts' })
}

export function closePalette(): void {
  usePalette.setState({ open: null })
}

/** Gives the focus back at once, so that what follows acts as its key would have. */
export function leavePalette(): void {
  flushSync(closePalette)
  if (opener instanceof HTMLElement) opener.focus()
}
