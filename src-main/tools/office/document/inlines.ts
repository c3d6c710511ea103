import {
  ExternalHyperlink,
  FootnoteReferenceRun,
  ImageRun,
  InternalHyperlink,
  type IRunOptions,
  Paragraph,
  type ParagraphChild,
  Tab,
  TextRun,
} from 'docx'
import type { Token, Tokens } from 'marked'
import { type FootnoteToken, known, plainText, printable, withoutEntities } from './markdown'
import { MARGIN, MUTED, PAGE } from './styles'

const TWIPS_PER_PIXEL = 15
/** With room for a heading on the same page. */
const MOST_HEIGHT = (PAGE.height - 2 * MARGIN) * 0.85

export interface Picture {
  type: 'png' | 'jpg'
  data: Uint8Array
  width: number
  height: number
}

/** Turns text and its marks into runs, and gathers the footnotes that they call for. */
export class Inlines {
  readonly footnotes: Record<number, { children: Paragraph[] }> = {}
  private readonly pictures: Map<string, Picture>
  private readonly anchors: Map<string, string>
  private readonly notes: Map<string, FootnoteToken>
  private inFootnote = false
  private footnoteCount = 0

  /** `anchors` gives the bookmark for each `#heading`. */
  constructor(
    notes: Map<string, FootnoteToken>,
    pictures: Map<string, Picture>,
    anchors: Map<string, string>,
  ) {
    this.pictures = pictures
    this.anchors = anchors
    this.notes = notes
  }

  runs(tokens: Token[] | undefined, width: number, format: IRunOptions = {}): ParagraphChild[] {
    return known(tokens).flatMap((token): ParagraphChild[] => {
      switch (token.type) {
        case 'strong':
          return this.runs(token.tokens, width, { ...format, bold: true })
        case 'em':
          return this.runs(token.tokens, width, { ...format, italics: true })
        case 'del':
          return this.runs(token.tokens, width, { ...format, strike: true })
        case 'codespan':
          return textRuns(token.text, { ...format, style: 'InlineCode' })
        case 'escape':
          return textRuns(token.text, format)
        case 'text':
          return token.tokens
            ? this.runs(token.tokens, width, format)
            : textRuns(withoutEntities(token.text), format)
        case 'br':
          return textRuns('\n')
        case 'checkbox':
          return textRuns(token.checked ? '☒ ' : '☐ ')
        case 'link':
          return this.link(token, width, format)
        case 'image':
          return this.image(token, width)
        case 'footnote':
          return this.footnote(token, width)
        default:
          // A table's cell has no other way to break a line.
          return textRuns(/^<br\s*\/?>$/i.test(token.raw) ? '\n' : token.raw, format)
      }
    })
  }

  /** Only the web, mail and the document's own headings are live. Any other address is shown as text. */
  private link({ href, tokens }: Tokens.Link, width: number, format: IRunOptions): ParagraphChild[] {
    const address = printable(withoutEntities(href))
    const anchor = this.anchors.get(address.toLowerCase())
    const isLive = /^(https?|mailto|tel):/i.test(address) && URL.canParse(address)
    if (!anchor && !isLive)
      return [...this.runs(tokens, width, format), ...textRuns(address && ` (${address})`, format)]
    const children = this.runs(tokens, width, { ...format, style: 'Hyperlink' })
    return [
      anchor
        ? new InternalHyperlink({ anchor, children })
        : new ExternalHyperlink({ link: new URL(address).href, children }),
    ]
  }

  private image({ href, tokens }: Tokens.Image, room: number): ParagraphChild[] {
    const description = plainText(tokens)
    const picture = this.pictures.get(href)
    if (!picture) return textRuns(`[Image: ${description || href.slice(0, 200)}]`, { color: MUTED })
    const { type, data, width, height } = picture
    const scale = Math.min(1, room / TWIPS_PER_PIXEL / width, MOST_HEIGHT / TWIPS_PER_PIXEL / height)
    const transformation = { width: width * scale, height: height * scale }
    return [
      new ImageRun({ type, data, transformation, altText: { name: description || 'Image', description } }),
    ]
  }

  private footnote({ label, raw }: FootnoteToken, width: number): ParagraphChild[] {
    const note = this.notes.get(label)
    if (!note || this.inFootnote) return textRuns(raw)
    const id = ++this.footnoteCount
    this.inFootnote = true
    const children = [...textRuns(' '), ...this.runs(note.tokens, width)]
    this.inFootnote = false
    this.footnotes[id] = { children: [new Paragraph({ style: 'FootnoteText', children })] }
    return [new FootnoteReferenceRun(id)]
  }
}

export function textRuns(text: string, format: IRunOptions = {}): TextRun[] {
  return printable(text)
    .split(/(\n|\t)/)
    .filter(Boolean)
    .map(
      (piece) =>
        new TextRun({
          ...format,
          ...(piece === '\n' ? { break: 1 } : piece === '\t' ? { children: [new Tab()] } : { text: piece }),
        }),
    )
}
