import { QUOTED_PATH, unquoted } from '@shared/mentions'

/** Code blocks and code spans. What stands in them is an example. */
export const CODE = /^[ \t]*(?<fence>```|~~~)[^]*?(?:^[ \t]*\k<fence>|(?![^]))|``[^\n]*?``|`[^`\n]+`/gm

const AT_WORD_START = /(?<=^|[\s(])@/
/** It ends before the next one of a list, as in `@a,@b`. */
const BARE = /(?:\\ |(?![,;，、]@)[^\s`])+/

/** What follows each `@` that begins a word, outside code. Whether it is a file is for the caller to find out. */
export function mentionsIn(markdown: string, start = AT_WORD_START): string[] {
  const name = `"(?<quoted>${QUOTED_PATH.source})"|(?<bare>${BARE.source})`
  const mention = new RegExp(`${CODE.source}|${start.source}(?:${name})`, 'gm')
  const words = [...markdown.matchAll(mention)].map(({ groups: { quoted, bare = '' } = {} }) =>
    quoted === undefined ? pathOf(bare) : unquoted(quoted),
  )
  return [...new Set(words)].filter((word) => word !== '' && word.length <= 4096 && !/[^/]{256}/.test(word))
}

/** Without the punctuation of the sentence around it. */
function pathOf(word: string): string {
  return word.replace(/[.,;:!?)"'*，。、？！]{1,4}$/, '').replaceAll('\\ ', ' ')
}
