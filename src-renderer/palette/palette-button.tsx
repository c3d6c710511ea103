import { Command } from 'lucide-react'
import type { ReactNode } from 'react'
import { keyOf } from '../ui/action-keys'
import { openPalette } from './store'

export function PaletteButton(): ReactNode {
  const key = keyOf('palette')
  return (
    <button className="list-item" title="Commands" aria-keyshortcuts={key?.aria} onClick={openPalette}>
      <Command />
      Commands
      <kbd aria-hidden>{key?.label}</kbd>
    </button>
  )
}
