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
const LONG_WORD = /\S{21}/

/** A page for printing. HTML in the Markdown comes out as text, and the page loads nothing. */
export function toHtml(markdown: string, title: string, pictures: Map<string, Picture>): string {
  const { blocks, all } = parseMarkdown(markdown)
  const isSideways = all.some((token) => token.type === 'table' && token.header.length > UPRIGHT_COLUMNS)
  const sides = [PAGE.width, PAGE.height].map((twips) => `${twips / TWIPS_PER_POINT}pt`)
  const writer = new Writer(all, pictures)
  return [
    '<!doctype html><meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
    `<title>${escaped(title)}</title>`,
    `<style>@page { size: ${(isSideways ? sides.toReversed() : sides).join(' ')}; margin: 20mm }`,
    `${PRINT_STYLE}</style>`,
    `<body>${writer.write(blocks)}${writer.notes()}</body>`,
  ].join('\n')
}

class Writer {
  private readonly pictures: Map<string, Picture>
  /** Those that are referred to, in the order of their marks. */
  private readonly footnotes: FootnoteToken[]

  constructor(all: MarkdownToken[], pictures: Map<string, Picture>) {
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
      case 'footnote':
      case 'footnoteText': {
        const number = this.footnotes.findIndex(({ label }) => label === token.label) + 1
        if (token.type === 'footnoteText') return number > 0 ? '' : element('p', escaped(token.raw))
        return number > 0 ? element('sup', String(number)) : escaped(token.raw)
      }
      default:
        if (/^<br\s*\/?>$/i.test(token.raw)) return '<br>'
        return 'block' in token && token.block ? element('p', escaped(token.raw)) : escaped(token.raw)
    }
  }

  private table({ header, rows, align }: Tokens.Table): string {
    const isWide = header.length > UPRIGHT_COLUMNS
    const looks = header.map((name, at) => {
      const texts = rows.map((row) => plainText(row[at]?.tokens)).filter(Boolean)
      const side =
        align[at] ?? (at > 0 && texts.length > 0 && texts.every(looksLikeNumber) ? 'right' : 'start')
      const wraps =
        header.length > 2 * UPRIGHT_COLUMNS || [name.text, ...texts].some((text) => LONG_WORD.test(text))
      return `dir="auto" style="text-align: ${side}"${wraps ? ' class="wraps"' : ''}`
    })
    const rowOf = (tag: string, cells: Tokens.TableCell[]): string =>
      element('tr', looks.map((look, at) => element(tag, this.write(cells[at]?.tokens), look)).join(''))
    const body = rows.map((row) => rowOf('td', row)).join('\n')
    return element('table', element('thead', rowOf('th', header)) + body, isWide ? 'class="wide"' : '')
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

function element(tag: string, html: string, attributes = ''): string {
  return `<${tag}${attributes && ` ${attributes}`}>${html}</${tag}>`
}

function escaped(text: string): string {
  return printable(text).replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`)
}
