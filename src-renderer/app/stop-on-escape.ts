import { stopTurn } from '../conversation/store'
import { ESCAPE, isOverlayOpen } from '../ui/keys'

/** Esc stops the turn, unless it has just closed something: a dialog, a menu or a widget of the editor. */
export function stopOnEscape(): void {
  window.addEventListener('keydown', (event) => {
    if (ESCAPE.matches(event) && !event.repeat && !event.defaultPrevented && !isOverlayOpen()) stopTurn()
  })
}
