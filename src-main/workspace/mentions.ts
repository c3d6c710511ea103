import { QUOTED_PATH, unquoted } from '@shared/mentions'

/** Code blocks and code spans. What stands in them is an example. */
export const CODE = /^[ \t]*(?<fence>```|~~~)[^]*?(?:^[ \t]*\k<fence>|(?![^]))|``[^\n]*?``|`[^`\n]+`/gm

const MENTION = new RegExp(
  `${CODE.source}|(?<=^|[\\s(])@(?:"(?<quoted>${QUOTED_PATH.source})"|(?<bare>(?:\\\\ |[^\\s\`])+))`,
  'gm',
)

/** What follows each `@` that begins a word, outside code. Whether it is a file is for the caller to find out. */
export function mentionsIn(markdown: string): string[] {
  const words = [...markdown.matchAll(MENTION)].map(({ groups: { quoted, bare = '' } = {} }) =>
    quoted === undefined ? pathOf(bare) : unquoted(quoted),
  )
  return [...new Set(words)].filter((word) => word !== '' && word.length <= 4096 && !/[^/]{256}/.test(word))
}

/** Without the punctuation of the sentence around it. */
function pathOf(word: string): string {
  return word.replace(/[.,;:!?)"'*，。、？！]{1,4}$/, '').replaceAll('\\ ', ' ')
}
