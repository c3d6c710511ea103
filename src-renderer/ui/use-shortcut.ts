import { useEffect, useEffectEvent } from 'react'
import { isInTerminal, isOverlayOpen, type Shortcut } from './keys'

/** Works wherever the focus is but in the terminal. So that the editor is no exception, it listens before anything else. */
export function useShortcut(shortcut: Shortcut, action: () => void): void {
  const act = useEffectEvent(action)
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      if (!shortcut.matches(event) || isOverlayOpen() || isInTerminal(event)) return
      event.preventDefault()
      event.stopPropagation()
      if (!event.repeat) act()
    }
    window.addEventListener('keydown', onKeyDown, true)
    return () => window.removeEventListener('keydown', onKeyDown, true)
  }, [shortcut])
}
