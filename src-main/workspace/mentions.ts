/** Code blocks and code spans. What stands in them is an example. */
export const CODE = /^[ \t]*(?<fence>```|~~~)[^]*?(?:^[ \t]*\k<fence>|(?![^]))|``[^\n]*?``|`[^`\n]+`/gm

const MENTION = /(?<=^|[\s(])@((?:\\ |\S)+)/g

/** What follows each `@` that begins a word, outside code. Whether it is a file is for the caller to find out. */
export function mentionsIn(markdown: string): string[] {
  const words = [...markdown.replace(CODE, ' ').matchAll(MENTION)].map(([, word = '']) => pathOf(word))
  return [...new Set(words)].filter((word) => word !== '' && word.length <= 255)
}

/** Without the punctuation of the sentence around it. */
function pathOf(word: string): string {
  return word.replace(/[.,;:!?)"'*]{1,4}$/, '').replaceAll('\\ ', ' ')
}
