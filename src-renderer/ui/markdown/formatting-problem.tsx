import type { ReactNode } from 'react'
import { Button } from '../button'
import { Callout } from '../feedback'
import { highlighter } from './code-block'
import { markdownRenderer } from './markdown'

/** Said once for the window, and not by each text that stays plain. */
export function FormattingProblem(): ReactNode {
  const markdownError = markdownRenderer.useError()
  const highlightError = highlighter.useError()
  const error = markdownError ?? highlightError
  if (error === undefined) return null
  const reload = <Button onClick={() => location.reload()}>Reload the window</Button>
  return (
    <Callout tone="warn" actions={reload}>
      {markdownError === undefined ? 'Code is shown without colours' : 'Replies are shown as plain text'}, as
      part of the window did not load.
      <p className="hint">{error}</p>
    </Callout>
  )
}
