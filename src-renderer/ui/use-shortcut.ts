import { useEffect, useEffectEvent } from 'react'
import { isOverlayOpen, type Shortcut } from './keys'

/** Works wherever the focus is, also inside the editor, which is why it listens before anything else. */
export function useShortcut(shortcut: Shortcut, action: () => void): void {
  const act = useEffectEvent(action)
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      if (!shortcut.matches(event) || isOverlayOpen()) return
      event.preventDefault()
      event.stopPropagation()
      if (!event.repeat) act()
    }
    window.addEventListener('keydown', onKeyDown, true)
    return () => window.removeEventListener('keydown', onKeyDown, true)
  }, [shortcut])
}
