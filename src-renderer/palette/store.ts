import { create } from 'zustand'
import { commandKey } from '../ui/keys'

export const PALETTE = commandKey('P', { shift: true })

export const usePalette = create<{ isOpen: boolean }>(() => ({ isOpen: false }))

export function openPalette(): void {
  usePalette.setState({ isOpen: true })
}

export function closePalette(): void {
  usePalette.setState({ isOpen: false })
}
