import {
  Bookmark,
  Document,
  Footer,
  type ILevelsOptions,
  type IParagraphOptions,
  Packer,
  PageNumber,
  Paragraph,
  type Table,
  TextRun,
} from 'docx'
import type { Tokens } from 'marked'
import { Inlines, type Picture, textRuns } from './inlines'
import {
  citedNotes,
  type FootnoteToken,
  known,
  type MarkdownToken,
  parseMarkdown,
  plainText,
} from './markdown'
import { INDENT, LIST_LEVELS, listLevels, MARGIN, MUTED, PAGE, RULE, STYLES, TEXT_WIDTH } from './styles'
import { tableOf } from './table'

type Block = Paragraph | Table

/** How many lists and quotes a block lies in. */
interface Nesting {
  lists: number
  quotes: number
}

export async function toDocx(markdown: string, pictures: Map<string, Picture>): Promise<Uint8Array> {
  const { blocks, all } = parseMarkdown(markdown)
  const headings = all.filter((token) => token.type === 'heading')
  const builder = new Builder(all, headings, pictures)
  const children = builder.blocks(blocks, { lists: 0, quotes: 0 })
  const pageNumber = new TextRun({ children: [PageNumber.CURRENT], size: 18, color: MUTED })
  const margin = { top: MARGIN, bottom: MARGIN, left: MARGIN, right: MARGIN }
  return Packer.toBuffer(
    new Document({
      title: plainText(headings[0]?.tokens),
      creator: 'Loom',
      lastModifiedBy: 'Loom',
      styles: STYLES,
      numbering: { config: builder.lists },
      footnotes: builder.inlines.footnotes,
      sections: [
        {
          properties: { page: { size: PAGE, margin } },
          footers: {
            default: new Footer({
              children: [new Paragraph({ alignment: 'center', children: [pageNumber] })],
            }),
          },
          children,
        },
      ],
    }),
  )
}

class Builder {
  readonly inlines: Inlines
  /** Each list has a numbering of its own, so that it starts afresh. */
  readonly lists: { reference: string; levels: ILevelsOptions[] }[] = []
  private readonly bookmarks: Map<Tokens.Heading, string>
  private readonly notes: Map<string, FootnoteToken>

  constructor(all: MarkdownToken[], headings: Tokens.Heading[], pictures: Map<string, Picture>) {
    this.bookmarks = new Map(headings.map((heading, index) => [heading, `_Heading${index + 1}`]))
    this.notes = citedNotes(all)
    const anchors = [...this.bookmarks]
      .reverse()
      .map(([{ tokens }, name]) => [anchorOf(plainText(tokens)), name] as const)
    this.inlines = new Inlines(this.notes, pictures, new Map(anchors))
  }

  blocks(tokens: MarkdownToken[], nesting: Nesting): Block[] {
    return tokens.flatMap((token) => this.block(token, nesting))
  }

  private block(token: MarkdownToken, nesting: Nesting): Block[] {
    const left = indentOf(nesting)
    const indent = left > 0 ? { left } : undefined
    const plain: IParagraphOptions = { indent, style: nesting.quotes > 0 ? 'Quote' : undefined }
    switch (token.type) {
      case 'space':
      case 'def':
        return []
      case 'heading': {
        const children = this.inlines.runs(token.tokens, TEXT_WIDTH - left)
        const bookmark = new Bookmark({ id: this.bookmarks.get(token) ?? '', children })
        return [new Paragraph({ style: `Heading${token.depth}`, indent, children: [bookmark] })]
      }
      case 'paragraph':
      case 'text':
        return [
          new Paragraph({
            ...plain,
            children: this.inlines.runs(token.tokens ?? [token], TEXT_WIDTH - left),
          }),
        ]
      case 'code':
        return [new Paragraph({ style: 'Code', indent, children: textRuns(token.text) })]
      case 'blockquote':
        return this.blocks(known(token.tokens), { ...nesting, quotes: nesting.quotes + 1 })
      case 'list':
        return this.list(token, nesting)
      case 'table':
        // Word has no space after a table, and would join two that touch.
        return [
          tableOf(token, this.inlines, left),
          new Paragraph({ spacing: { after: 0, line: 180, lineRule: 'exact' } }),
        ]
      case 'hr':
        return [
          new Paragraph({
            indent,
            border: { bottom: RULE },
            spacing: { after: 200, line: 120, lineRule: 'exact' },
          }),
        ]
      default:
        if (token.type === 'footnoteText' && this.notes.get(token.label) === token) return []
        return [new Paragraph({ ...plain, children: textRuns(token.raw.trimEnd()) })]
    }
  }

  private list({ ordered, start, items }: Tokens.List, outer: Nesting): Block[] {
    const level = Math.min(outer.lists, LIST_LEVELS - 1)
    const reference = `list${this.lists.length}`
    this.lists.push({ reference, levels: listLevels(level, ordered ? Number(start) : undefined) })
    const nesting = { ...outer, lists: outer.lists + 1 }
    const left = indentOf(nesting)
    return items.flatMap((item) => {
      const tokens = known(item.tokens)
      const leadEnd = tokens.findIndex(({ type }) => type !== 'checkbox')
      const hasText = ['text', 'paragraph'].includes(tokens[leadEnd]?.type ?? '')
      const lead = leadEnd < 0 ? tokens : tokens.slice(0, leadEnd + Number(hasText))
      const rest = tokens.slice(lead.length)
      const paragraph = new Paragraph({
        numbering: { reference, level },
        indent: outer.quotes > 0 ? { left, hanging: INDENT - 60 } : undefined,
        spacing: outer.lists === 0 && item === items.at(-1) && rest.length === 0 ? { after: 160 } : undefined,
        children: this.inlines.runs(
          lead.flatMap((token) => (token.type === 'paragraph' ? token.tokens : [token])),
          TEXT_WIDTH - left,
        ),
      })
      return [paragraph, ...this.blocks(rest, nesting)]
    })
  }
}

function indentOf({ lists, quotes }: Nesting): number {
  return Math.min(lists + quotes, LIST_LEVELS) * INDENT
}

function anchorOf(heading: string): string {
  return `#${heading
    .trim()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\s_-]/gu, '')
    .replace(/\s/g, '-')}`
}
