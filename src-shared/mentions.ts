/** What follows `@` in quotes, in which a backslash takes the next character as it is. */
export const QUOTED_PATH = /(?:[^"\\\n]|\\.){1,4096}/

/** In a message. Not within an address such as a@b.org, but after any other letter, as some scripts have no spaces. */
export const MENTION_START = /(?<![\w@.+/`-])@/

/** A bare name ends at a space, and loses the punctuation at its end. */
const BARE_PATH = /^[^\s"'`\\,;，、]*[\p{L}\p{N}_/]$/u

/** How a message names a file or folder of its workspace. */
export function mentionOf(path: string): string {
  return BARE_PATH.test(path) ? `@${path}` : `@"${path.replace(/["\\]/g, '\\$&')}"`
}

export function unquoted(path: string): string {
  return path.replace(/\\(["\\])/g, '$1')
}
