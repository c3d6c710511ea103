import { type KeyboardEvent, useEffect, useEffectEvent, useRef, useState } from 'react'
import { ESCAPE } from '../ui/keys'
import { composerBox, isPlainKey } from './focus'
import type { Suggestion, Suggestions } from './suggestion'
import { typeInto } from './text-box'

type Choosing = 'Tab' | 'Enter'

export interface Completion {
  /** Undefined while the popup is closed. */
  shown: Suggestions | undefined
  current: Suggestion | undefined
  /** Enter would send, and not take `current`. */
  enterSends: boolean
  choose(option: Suggestion, key: Choosing): void
  /** True where the key was for the popup. */
  takesKey(event: KeyboardEvent): boolean
}

/** The popup's state and keys, the same for files and commands. */
export function useCompletion(text: string, offered: Suggestions | undefined, send: () => void): Completion {
  const [picked, setPicked] = useState<{ text: string; id: string }>()
  const [closed, setClosed] = useState<string>()
  const held = useRef<{ text: string; key: Choosing }>(undefined)
  const word = offered && `${offered.name} ${offered.start}`
  if (closed !== undefined && closed !== word) setClosed(undefined)

  const isClosed = closed === word
  const { options = [], remarks = [], problems = [] } = offered ?? {}
  const shown = isClosed || options.length + remarks.length + problems.length === 0 ? undefined : offered
  const pickedOption = picked?.text === text ? options.find(({ id }) => id === picked.id) : undefined
  const current = shown && (pickedOption ?? options[0])
  const enterSends = !current || (Boolean(shown?.isWhole) && !pickedOption)

  function choose(option: Suggestion, key: Choosing): void {
    const box = composerBox()
    setPicked(undefined)
    if (box) typeInto(box, option.completion(key))
  }

  // A key that is quicker than the search waits for it, so that it never takes a match for other letters.
  const release = useEffectEvent(() => {
    const key = held.current?.text === text ? held.current.key : undefined
    held.current = undefined
    if (key === 'Enter' && enterSends) send()
    else if (key && current) choose(current, key)
  })
  const isStale = Boolean(offered?.isStale)
  useEffect(() => {
    if (!isStale) release()
  }, [isStale])

  function takeChoice(key: Choosing): boolean {
    const isNoChoice = key === 'Enter' && (!shown || (shown.name === 'Commands' && enterSends))
    if (isClosed || isNoChoice) return false
    if (isStale && !pickedOption) held.current = { text, key }
    else if (current && !(key === 'Enter' && enterSends)) choose(current, key)
    else return false
    return true
  }

  function take(event: KeyboardEvent): boolean {
    const step = Number(isPlainKey(event, 'ArrowDown')) - Number(isPlainKey(event, 'ArrowUp'))
    if (isPlainKey(event, 'Tab')) return takeChoice('Tab')
    if (isPlainKey(event, 'Enter')) return takeChoice('Enter')
    if (shown && ESCAPE.matches(event.nativeEvent)) {
      setClosed(word)
      held.current = undefined
      return true
    }
    const next = step !== 0 && current && options.at((options.indexOf(current) + step) % options.length)
    if (next) setPicked({ text, id: next.id })
    return Boolean(next)
  }

  function takesKey(event: KeyboardEvent): boolean {
    if (!take(event)) return false
    event.preventDefault()
    return true
  }

  return { shown, current, enterSends, choose, takesKey }
}
