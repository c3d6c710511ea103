import type { ReactNode } from 'react'
import { ModelChooser } from '../../setup/model-chooser'
import { Button } from '../../ui/button'
import { openSettings } from '../store'

/** A download ends at any time, and must not take the page from under the user. */
function showList(_name: string, how: 'click' | 'download'): void {
  if (how === 'click') openSettings()
}

export function FindModelPage(): ReactNode {
  return (
    <div className="modal-body stack">
      <div className="row">
        <h3 className="grow">Find or download a model</h3>
        <Button onClick={() => openSettings()}>Back to your models</Button>
      </div>
      <p className="hint">The one that you choose is added, and becomes the default.</p>
      <ModelChooser inSettings onChosen={showList} />
    </div>
  )
}
