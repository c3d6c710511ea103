import { stopTurn } from '../conversation/store'
import { ESCAPE, isInTerminal, isOverlayOpen } from '../ui/keys'

/** Esc stops the turn, unless it has just closed something: a dialog, a menu or a widget of the editor. In the terminal it is the shell's. */
export function stopOnEscape(): void {
  window.addEventListener('keydown', (event) => {
    if (!ESCAPE.matches(event) || event.repeat || event.defaultPrevented) return
    if (!isOverlayOpen() && !isInTerminal(event)) stopTurn()
  })
}
