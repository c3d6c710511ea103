// Text that is known only once the command runs is carried through its words as one of these noncharacters.

export const COMPUTED = '\uFDD0'
export const DOWNLOADED = '\uFDD1'
/** The value of an environment variable, which may be a secret. */
export const INHERITED = '\uFDD2'
/** A variable that nothing seems to set, and that is therefore likely to be empty. */
export const UNSET = '\uFDD3'
/** The content of a file that is given as input. */
export const FROM_FILE = '\uFDD4'

export function isComputed(text: string): boolean {
  return /[\uFDD0-\uFDD4]/.test(text)
}

export function isInherited(text: string): boolean {
  return text.includes(INHERITED) || text.includes(UNSET)
}

export function shown(text: string): string {
  return text.replace(/[\uFDD0-\uFDD4]+/g, '…')
}

/** Words as a POSIX shell reads them back. */
export function quoted(words: readonly string[]): string {
  return words
    .map((word) => (/^[\w@%+=:,./\uFDD0-\uFDD4-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(' ')
}
