/** `lists` sees only names. `uses`: a program that Loom does not know got the path, and may read or write it. */
export type Use = 'lists' | 'reads' | 'uses' | 'writes'

/** A file or folder that a call reaches. */
export interface Touch {
  /** Real and absolute. */
  path: string
  /** Absolute, with no link resolved. */
  spelled: string
  use: Use
  /** As the command names it. */
  word?: string
  /** The call does not name it, and reaches it through a folder or a commit. */
  indirect?: boolean
}

/** `guarded` asks whatever the rules. A rule lifts `push` if it names push, and `explicit` if it is exact. */
export interface Concern {
  level: 'refused' | 'guarded' | 'push' | 'explicit'
  /** Follows the part's text in a sentence. */
  reason: string
}

/** One program, redirect or assignment of a command. */
export interface Part {
  /** What allow rules are matched against, and what the user is shown. */
  text: string
  /** The texts of the wrappers that run it, outermost first. */
  outer: readonly string[]
  /** Its words in each plain spelling, for deny and ask rules. */
  spellings: string[][]
  need: 'nothing' | 'edit' | 'run'
  /** Its text means the same in any command, so a rule can be made of it. */
  plain: boolean
  /** Its words hold an environment variable, which may be a secret. */
  inherits?: boolean
  touches: Touch[]
  concerns: Concern[]
  /** What it does also depends on its input or its folder, so its text alone would make too wide a rule. */
  situated?: boolean
  /** Set for git where its arguments start no other program. Its hooks still may. */
  git?: { pushes: boolean; mayRunCode: boolean }
  /** Guarded files that it changes without naming them. */
  unlocks?: string[]
  /** The folders that it changes into. Absolute, with no link resolved. */
  enters?: string[]
}
