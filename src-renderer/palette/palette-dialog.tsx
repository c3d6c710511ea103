import { type ReactNode, useState } from 'react'
import { useShortcut } from '../ui/use-shortcut'
import { Failed, Loading } from '../ui/feedback'
import { lazyModule } from '../ui/lazy-module'
import { Modal } from '../ui/modal'
import { closePalette, openPalette, PALETTE, usePalette } from './store'

const list = lazyModule(() => import('./command-list'))

export function PaletteDialog(): ReactNode {
  useShortcut(PALETTE, openPalette)
  return usePalette((state) => state.isOpen) && <Palette />
}

/** A box that is not seen takes the keys while the list loads, so that none is lost. */
function Palette(): ReactNode {
  const { module, error } = list.useModule()
  const [early, setEarly] = useState('')
  return (
    <Modal title="Commands" size="medium" onClose={closePalette}>
      {module && <module.CommandList typedEarly={early} />}
      {error && <Failed title="The commands did not load" error={error} retry={() => location.reload()} />}
      {!module && !error && (
        <>
          <input
            className="offscreen"
            aria-label="Command"
            data-first-focus
            value={early}
            onChange={(event) => setEarly(event.target.value)}
          />
          <Loading>Loading…</Loading>
        </>
      )}
    </Modal>
  )
}
