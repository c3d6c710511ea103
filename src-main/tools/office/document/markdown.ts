import { Marked, type MarkedToken, type Token, type TokenizerExtension } from 'marked'
import { refusal } from '../../refusal'

/** `[^label]` in the text, and `[^label]: note` on a line of its own. */
export interface FootnoteToken {
  type: 'footnote' | 'footnoteText'
  raw: string
  label: string
  tokens: Token[]
}

export type MarkdownToken = MarkedToken | FootnoteToken

const TOO_DEEP = /^(?: *(?:>|[-*+] |\d+[.)] )){51}(?![- *]*$)/m

const ENTITIES = new Map(
  Object.entries({
    amp: '&',
    lt: '<',
    gt: '>',
    quot: '"',
    apos: "'",
    nbsp: '\u00a0',
    ndash: '–',
    mdash: '—',
    hellip: '…',
    copy: '©',
    reg: '®',
    trade: '™',
    euro: '€',
    pound: '£',
    deg: '°',
    times: '×',
    middot: '·',
    sect: '§',
    rarr: '→',
    lsquo: '‘',
    rsquo: '’',
    ldquo: '“',
    rdquo: '”',
    laquo: '«',
    raquo: '»',
  }),
)

const FOOTNOTES: TokenizerExtension[] = [
  {
    name: 'footnoteText',
    level: 'block',
    // It may follow a paragraph with no blank line between.
    start: (source) => /^(?:.+\n)+?(?=\[\^[^\]\s]+\]:)/.exec(source)?.[0].length,
    tokenizer(source) {
      const [raw, label, text = ''] = /^\[\^([^\]\s]+)\]:(.*(?:\n+ {2,}\S.*)*)\n?/.exec(source) ?? []
      if (raw === undefined) return undefined
      return {
        type: 'footnoteText',
        raw,
        label,
        tokens: this.lexer.inline(text.trim().replace(/\n\s+/g, '\n')),
      }
    },
  },
  {
    name: 'footnote',
    level: 'inline',
    tokenizer(source) {
      const [raw, label] = /^\[\^([^\]\s]+)\]/.exec(source) ?? []
      return raw === undefined ? undefined : { type: 'footnote', raw, label, tokens: [] }
    },
  },
]

/** A line break stays one, as addresses and signatures need. */
const parser = new Marked({ gfm: true, breaks: true, extensions: FOOTNOTES })

/** The blocks, and every token at any depth. */
export function parseMarkdown(markdown: string): { blocks: MarkdownToken[]; all: MarkdownToken[] } {
  if (TOO_DEEP.test(markdown)) throw refusal('Quotes or lists are nested over 50 deep. Nest them less.')
  const blocks = parser.lexer(markdown.replace(/^\ufeff/, ''))
  return { blocks: known(blocks), all: atAnyDepth(blocks) }
}

function atAnyDepth(tokens: Token[]): MarkdownToken[] {
  const all: Token[] = []
  void parser.walkTokens(tokens, (token) => void all.push(token))
  return known(all)
}

/** By label, the last text of each footnote that is cited outside the footnotes. */
export function citedNotes(all: MarkdownToken[]): Map<string, FootnoteToken> {
  const notes = all.flatMap((token) => (token.type === 'footnoteText' ? token : []))
  const inNotes = new Set(atAnyDepth(notes))
  const cited = new Set(
    all.flatMap((token) => (token.type === 'footnote' && !inNotes.has(token) ? token.label : [])),
  )
  return new Map(notes.filter(({ label }) => cited.has(label)).map((note) => [note.label, note]))
}

/** The parser has no other extensions, so there are no other tokens. */
export function known(tokens: Token[] = []): MarkdownToken[] {
  return tokens as MarkdownToken[]
}

export function withoutEntities(text: string): string {
  return text.replace(/&(\w+);/g, (entity, name: string) => ENTITIES.get(name) ?? entity)
}

/** One character that XML cannot hold makes Word refuse the whole file. */
export function printable(text: string): string {
  return text.replace(/[\v\f]/g, ' ').replace(/[\0-\x08\x0e-\x1f\ufffe\uffff]|\p{Surrogate}/gu, '')
}

export function plainText(tokens: Token[] = []): string {
  const texts = known(tokens).map((token) =>
    'tokens' in token && token.tokens ? plainText(token.tokens) : 'text' in token ? token.text : ' ',
  )
  return printable(withoutEntities(texts.join('')))
}

export function imagesIn(markdown: string): string[] {
  return [
    ...new Set(parseMarkdown(markdown).all.flatMap((token) => (token.type === 'image' ? [token.href] : []))),
  ]
}
