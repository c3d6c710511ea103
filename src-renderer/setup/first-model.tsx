import type { ReactNode } from 'react'
import { focusComposer } from '../composer/focus'
import { ModelChooser } from './model-chooser'

/** Stands in for the conversation while a workspace has no model. */
export function FirstModel(): ReactNode {
  return (
    <div className="first-model">
      <div className="stack">
        <h2>Choose a model to begin</h2>
        <ModelChooser onChosen={(_, how) => how === 'click' && focusComposer()} />
      </div>
    </div>
  )
}
