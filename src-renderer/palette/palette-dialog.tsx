import type { ReactNode } from 'react'
import { lazyComponent } from '../ui/lazy-component'
import { lazyModule } from '../ui/lazy-module'
import { Modal } from '../ui/modal'
import { Picker } from '../ui/picker'
import { closePalette, usePalette } from './store'

const list = lazyModule(() => import('./command-list'))
const ShortcutSheet = lazyComponent(async () => (await import('./shortcut-sheet')).ShortcutSheet, {
  failure: 'The shortcuts did not load',
})

export function PaletteDialog(): ReactNode {
  const open = usePalette((state) => state.open)
  if (open === 'commands')
    return (
      <Picker
        title="Commands"
        label="Command"
        list={list}
        failure="The commands did not load"
        onClose={closePalette}
      >
        {({ CommandList }, early) => <CommandList early={early} />}
      </Picker>
    )
  return (
    open === 'shortcuts' && (
      <Modal title="Keyboard shortcuts" size="large" onClose={closePalette}>
        <ShortcutSheet />
      </Modal>
    )
  )
}
