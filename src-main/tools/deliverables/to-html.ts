import type { Token, Tokens } from 'marked'
import type { Picture } from '../office/document/inlines'
import {
  type FootnoteToken,
  known,
  type MarkdownToken,
  parseMarkdown,
  plainText,
  printable,
  withoutEntities,
} from '../office/document/markdown'
import { PAGE } from '../office/document/styles'
import { looksLikeNumber } from '../office/table/numbers'
import { PRINT_STYLE } from './print-style'

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
const TWIPS_PER_POINT = 20
/** A table with more columns turns the paper sideways. */
const UPRIGHT_COLUMNS = 8
const MARGIN_POINTS = 56
const TABLE_POINTS = { least: 5, most: 9.5 }
/** As a share of the font's size. */
const LETTER_WIDTH = 0.6

/** A page for printing. HTML in the Markdown comes out as text, and the page loads nothing. */
export function toHtml(markdown: string, title: string, pictures: Map<string, Picture>): string {
  const { blocks, all } = parseMarkdown(markdown)
  const isSideways = all.some((token) => token.type === 'table' && token.header.length > UPRIGHT_COLUMNS)
  const [short, long] = [PAGE.width / TWIPS_PER_POINT, PAGE.height / TWIPS_PER_POINT]
  const [width, height] = isSideways ? [long, short] : [short, long]
  const writer = new Writer(all, pictures, width - 2 * MARGIN_POINTS)
  return [
    '<!doctype html><meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
    `<title>${escaped(title)}</title>`,
    `<style>@page { size: ${width}pt ${height}pt; margin: ${MARGIN_POINTS}pt }`,
    `${PRINT_STYLE}</style>`,
    `<body>${writer.write(blocks)}${writer.notes()}</body>`,
  ].join('\n')
}

class Writer {
  private readonly pictures: Map<string, Picture>
  /** Of the text, in points. */
  private readonly width: number
  /** Those that are referred to, in the order of their marks. */
  private readonly footnotes: FootnoteToken[]

  constructor(all: MarkdownToken[], pictures: Map<string, Picture>, width: number) {
    this.width = width
    this.pictures = pictures
    const texts = new Map(
      all.flatMap((token) => (token.type === 'footnoteText' ? [[token.label, token]] : [])),
    )
    const marks = all.flatMap((token) => (token.type === 'footnote' ? (texts.get(token.label) ?? []) : []))
    this.footnotes = [...new Set(marks)]
  }

  write(tokens: Token[] | undefined): string {
    return known(tokens)
      .map((token) => this.token(token))
      .join('')
  }

  notes(): string {
    const items = this.footnotes.map(({ tokens }) => element('li', this.write(tokens)))
    return items.length > 0 ? element('ol', items.join(''), 'class="notes"') : ''
  }

  private token(token: MarkdownToken): string {
    switch (token.type) {
      case 'space':
      case 'def':
        return ''
      case 'heading':
        return element(`h${token.depth}`, this.write(token.tokens), 'dir="auto"')
      case 'paragraph':
        return element('p', this.write(token.tokens), 'dir="auto"')
      case 'blockquote':
      case 'strong':
      case 'em':
      case 'del':
        return element(token.type, this.write(token.tokens))
      case 'list': {
        const items = token.items.map(({ tokens }) => element('li', this.write(tokens))).join('')
        return element(token.ordered ? 'ol' : 'ul', items, `dir="auto" start="${Number(token.start)}"`)
      }
      case 'table':
        return this.table(token)
      case 'code':
        return element('pre', element('code', escaped(token.text)))
      case 'codespan':
        return element('code', escaped(token.text))
      case 'text':
        return token.tokens ? this.write(token.tokens) : escaped(withoutEntities(token.text))
      case 'escape':
        return escaped(token.text)
      case 'br':
      case 'hr':
        return `<${token.type}>`
      case 'checkbox':
        return token.checked ? '☒ ' : '☐ '
      case 'link':
        return this.link(token)
      case 'image':
        return this.image(token)
      case 'footnoteText':
        return this.footnotes.includes(token) ? '' : element('p', escaped(token.raw))
      case 'footnote': {
        const number = this.footnotes.findIndex(({ label }) => label === token.label) + 1
        return number > 0 ? element('sup', String(number)) : escaped(token.raw)
      }
      default:
        if (/^<br\s*\/?>$/i.test(token.raw)) return '<br>'
        return 'block' in token && token.block ? element('p', escaped(token.raw)) : escaped(token.raw)
    }
  }

  private table({ header, rows, align }: Tokens.Table): string {
    const columns = header.map((name, at) => {
      const texts = rows.map((row) => plainText(row[at]?.tokens)).filter(Boolean)
      const isNumbers = at > 0 && texts.length > 0 && texts.every(looksLikeNumber)
      return { side: align[at] ?? (isNumbers ? 'right' : 'start'), wish: wishOf([name.text, ...texts]) }
    })
    // The table is never wider than the page, which would cut it off. Its letters shrink first, and then words break.
    const total = columns.reduce((sum, { wish }) => sum + wish, 0)
    const size = Math.max(TABLE_POINTS.least, Math.min(TABLE_POINTS.most, this.width / total / LETTER_WIDTH))
    const widths = columns.map(({ wish }) => `<col style="width: ${((100 * wish) / total).toFixed(2)}%">`)
    const looks = columns.map(({ side }) => `dir="auto" style="text-align: ${side}"`)
    const rowOf = (tag: string, cells: Tokens.TableCell[]): string =>
      element('tr', looks.map((look, at) => element(tag, this.write(cells[at]?.tokens), look)).join(''))
    const body = rows.map((row) => rowOf('td', row)).join('\n')
    return element(
      'table',
      widths.join('') + element('thead', rowOf('th', header)) + body,
      `style="font-size: ${size.toFixed(1)}pt"`,
    )
  }

  /** Only the web and mail are live. Any other address is shown as text. */
  private link({ href, tokens }: Tokens.Link): string {
    const address = escaped(withoutEntities(href))
    const text = this.write(tokens)
    if (/^(https?|mailto):/i.test(address)) return element('a', text, `href="${address}"`)
    return address === '' || address.startsWith('#') ? text : `${text} (${address})`
  }

  private image({ href, tokens }: Tokens.Image): string {
    const description = escaped(plainText(tokens))
    const picture = this.pictures.get(href)
    if (!picture) return `[Image: ${description || escaped(href.slice(0, 200))}]`
    const type = picture.type === 'png' ? 'png' : 'jpeg'
    return `<img alt="${description}" src="data:image/${type};base64,${Buffer.from(picture.data).toString('base64')}">`
  }
}

/** In letters: room for a column's longest word, and some more where its texts are long. */
function wishOf(texts: string[]): number {
  const longest = (pieces: string[]): number => pieces.reduce((most, { length }) => Math.max(most, length), 0)
  return (
    Math.min(20, longest(texts.flatMap((text) => text.split(' ')))) + Math.min(80, longest(texts)) / 6 + 2
  )
}

function element(tag: string, html: string, attributes = ''): string {
  return `<${tag}${attributes && ` ${attributes}`}>${html}</${tag}>`
}

function escaped(text: string): string {
  return printable(text).replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`)
}
