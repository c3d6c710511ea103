import { useEffect, useEffectEvent } from 'react'
import { commandKey, isOverlayOpen, type Shortcut } from '../ui/keys'

export const APPROVE = commandKey('Enter')
export const ALWAYS = commandKey('Enter', { shift: true })
export const DENY = commandKey('D')
export const EDIT = commandKey('E')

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
