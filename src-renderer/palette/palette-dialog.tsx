import { type ReactNode, useState } from 'react'
import { Failed, Loading } from '../ui/feedback'
import { lazyModule } from '../ui/lazy-module'
import { Modal } from '../ui/modal'
import { closePalette, usePalette } from './store'

const list = lazyModule(() => import('./command-list'))
const sheet = lazyModule(() => import('./shortcut-sheet'))

export function PaletteDialog(): ReactNode {
  const open = usePalette((state) => state.open)
  return open === 'commands' ? <Palette /> : open === 'shortcuts' && <Shortcuts />
}

/** A box that is not seen takes the keys while the list loads, so that none is lost. */
function Palette(): ReactNode {
  const { module, error } = list.useModule()
  const [early, setEarly] = useState('')
  return (
    <Modal title="Commands" size="medium" bare onClose={closePalette}>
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

function Shortcuts(): ReactNode {
  const { module, error } = sheet.useModule()
  return (
    <Modal title="Keyboard shortcuts" size="large" onClose={closePalette}>
      {module && <module.ShortcutSheet />}
      {error && <Failed title="The shortcuts did not load" error={error} retry={() => location.reload()} />}
      {!module && !error && <Loading>Loading…</Loading>}
    </Modal>
  )
}
