import { Command } from 'lucide-react'
import type { ReactNode } from 'react'
import { openPalette, PALETTE } from './store'

export function PaletteButton(): ReactNode {
  return (
    <button className="list-item" aria-keyshortcuts={PALETTE.aria} onClick={openPalette}>
      <Command />
      Commands
      <kbd aria-hidden>{PALETTE.label}</kbd>
    </button>
  )
}
