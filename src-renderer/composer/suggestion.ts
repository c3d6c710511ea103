import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Replacement } from './text-box'

export interface Suggestion {
  id: string
  icon?: LucideIcon
  label: ReactNode
  detail: ReactNode
  /** All of what may be cut off. */
  title: string
  /** What choosing it does to the text. */
  completion(key: 'Tab' | 'Enter'): Replacement
}

/** What the popup offers for the word at the caret. */
export interface Suggestions {
  name: 'Files' | 'Commands'
  /** Where that word begins. */
  start: number
  options: Suggestion[]
  /** Lines that cannot be chosen, such as the usage of the command that is there. */
  remarks: string[]
  problems: string[]
  /** The word is whole as it is, so Enter sends, unless the arrows have picked something else. */
  isWhole: boolean
  /** They are still those for an earlier word. */
  isStale: boolean
}
