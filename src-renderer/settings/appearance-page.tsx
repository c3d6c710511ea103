import { THEMES, ZOOMS } from '@shared/appearance'
import { Minus, Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { keyOf } from '../ui/action-keys'
import { percent, setTheme, useAppearance, zoomBy } from '../ui/appearance'
import { Button, IconButton } from '../ui/button'
import { Segmented } from '../ui/segmented'

export function AppearancePage(): ReactNode {
  const { theme, zoom } = useAppearance()
  return (
    <div className="modal-body stack">
      <h3>Appearance</h3>
      <ul className="boxed-list">
        <li className="row">
          <div className="grow">
            <p>Theme</p>
            <p className="hint">System changes between light and dark with your computer.</p>
          </div>
          <Segmented label="Theme" options={THEMES} value={theme} onChange={setTheme} />
        </li>
        {window.loom && (
          <li className="row">
            <div className="grow">
              <p>Zoom</p>
              <p className="hint">
                Also {keyOf('zoom-in')?.label} and {keyOf('zoom-out')?.label}, anywhere in the window.
              </p>
            </div>
            <IconButton
              icon={Minus}
              label="Zoom out"
              aria-disabled={zoom === ZOOMS[0]}
              onClick={() => zoomBy(-1)}
            />
            <Button
              aria-label={`${percent(zoom)}: back to the actual size`}
              title="Actual size"
              onClick={() => zoomBy(0)}
            >
              {percent(zoom)}
            </Button>
            <IconButton
              icon={Plus}
              label="Zoom in"
              aria-disabled={zoom === ZOOMS.at(-1)}
              onClick={() => zoomBy(1)}
            />
          </li>
        )}
      </ul>
      <p className="hint">
        Loom follows your system’s settings for reduced motion and high contrast.
        {!window.loom && ' To change the size of everything, use your browser’s zoom.'}
      </p>
    </div>
  )
}
