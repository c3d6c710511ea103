import { type RefObject, useRef, useState } from 'react'

interface Typing {
  isTyping: boolean
  setTyping(isTyping: boolean): void
  /** For the button that opens the line, and that gets the focus back. */
  opener: RefObject<HTMLButtonElement | null>
  leave(): void
}

/** Whether the user has opened the line of a command that has not asked for it. */
export function useTyping(): Typing {
  const [isTyping, setTyping] = useState(false)
  const opener = useRef<HTMLButtonElement>(null)

  function leave(): void {
    setTyping(false)
    opener.current?.focus()
  }

  return { isTyping, setTyping, opener, leave }
}
