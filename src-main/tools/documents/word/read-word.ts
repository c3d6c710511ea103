import { flatten } from '../../../workspace/lines'
import { tableLines } from '../../files/words'
import type { OfficePackage } from '../../office/package'
import { type Content, linesOf, plainText, remark } from '../content'
import { childAt, findAll, relatedTrees, type Tag, treeOf, valueAt } from '../xml-tree'
import { inlineText } from './inline'
import { Numbering } from './numbering'
import { Styles } from './styles'

const MAX_DEPTH = 8
const MAX_SPAN = 64

/** Markdown, a paragraph a line: the headers, the body, its notes, and the footers. */
export function readWord(parts: OfficePackage): Content {
  const reader = new WordReader(parts)
  const texts = [
    ...reader.margins('header'),
    ...reader.body(),
    ...reader.notes(),
    ...reader.margins('footer'),
  ]
  const lines =
    texts.length > 0 ? linesOf(plainText(texts.join('\n'))) : [remark('The document has no text.')]
  return { unit: 'document', count: 1, section: () => ({ lines }) }
}

class WordReader {
  private readonly styles: Styles
  private readonly numbering: Numbering
  private readonly comments = new Map<string | undefined, string>()
  /** Numbers by type and id, in the order of their marks. */
  private readonly noted = new Map<string, number>()
  private links = new Map<string | undefined, string>()

  constructor(private readonly parts: OfficePackage) {
    const related = (type: string): Tag | undefined => relatedTrees(parts, parts.main, type)[0]
    this.styles = new Styles(related('styles'))
    this.numbering = new Numbering(related('numbering'))
    for (const part of this.partsOf('comments')) {
      for (const comment of findAll(this.enter(part), 'comment')) {
        const { id, author } = comment.attributes
        this.comments.set(id, `[Comment by ${author || 'someone'}: ${this.oneLine(comment)}]`)
      }
    }
  }

  body(): string[] {
    return this.blocks(this.enter(this.parts.main))
  }

  margins(type: 'header' | 'footer'): string[] {
    const texts = this.partsOf(type).map((part) => this.oneLine(this.enter(part)))
    return [...new Set(texts)].filter(Boolean).map((text) => `[Page ${type}: ${text}]`)
  }

  notes(): string[] {
    const found = this.partsOf('footnotes', 'endnotes').flatMap((part) =>
      this.enter(part).children.flatMap((note) => {
        const number = this.noted.get(`${note.name}Reference ${note.attributes.id}`)
        return number ? [{ number, text: this.oneLine(note) }] : []
      }),
    )
    return found.sort((a, b) => a.number - b.number).map(({ number, text }) => `[^${number}]: ${text}`)
  }

  private partsOf(...types: string[]): string[] {
    const related = this.parts.relationships(this.parts.main)
    return related
      .filter(({ type, target }) => types.includes(type) && this.parts.has(target))
      .map(({ target }) => target)
  }

  /** Each part has its own links. */
  private enter(part: string): Tag {
    this.links = new Map(this.parts.relationships(part).map(({ id, target }) => [id, target]))
    return treeOf(this.parts.text(part))
  }

  private oneLine(parent: Tag): string {
    return flatten(this.blocks(parent).join(' '))
  }

  private blocks(parent: Tag): string[] {
    return findAll(parent, 'p', 'tbl', 'altChunk').flatMap((block) => {
      if (block.name === 'altChunk')
        return ['[Here is content in another format. Save the file in Word to read it.]']
      return block.name === 'p' ? this.paragraph(block) : this.table(block)
    })
  }

  private table(table: Tag): string[] {
    const rows = findAll(table, 'tr').map((row) => [
      ...blanks(Number(valueAt(row, 'trPr', 'gridBefore') ?? 0)),
      ...findAll(row, 'tc').flatMap((cell) => [
        this.oneLine(cell),
        ...blanks(Number(valueAt(cell, 'tcPr', 'gridSpan') ?? 1) - 1),
      ]),
    ])
    return tableLines(rows)
  }

  private paragraph(paragraph: Tag): string[] {
    const changes: string[] = []
    const asides: Tag[] = []
    const text = inlineText(paragraph, {
      linkTo: (id) => this.links.get(id),
      aside: (tag) => asides.push(tag),
      tracked: (change) => changes.push(change),
      noteMark: ({ name, attributes }) => {
        const key = `${name} ${attributes.id}`
        this.noted.set(key, this.noted.get(key) ?? this.noted.size + 1)
        return `[^${this.noted.get(key)}]`
      },
    }).trim()
    const start = childAt(paragraph, 'pPr', 'rPr', 'del') && text === '' ? '' : this.startOf(paragraph)
    return [
      ...(text === '' ? [] : [start + text]),
      ...(changes.length > 0 ? [`[Tracked changes, shown as if accepted: ${changes.join('; ')}]`] : []),
      ...asides.flatMap((aside) =>
        aside.name === 'txbxContent' ? this.blocks(aside) : (this.comments.get(aside.attributes.id) ?? []),
      ),
    ]
  }

  /** The marks of a heading or a list item. */
  private startOf(paragraph: Tag): string {
    const heading = this.styles.headingLevel(paragraph)
    const list = this.styles.property(paragraph, 'numPr', 'numId')
    const depth = Math.max(
      0,
      Math.min(MAX_DEPTH, Number(this.styles.property(paragraph, 'numPr', 'ilvl')) || 0),
    )
    const label = list === undefined ? undefined : this.numbering.next(list, depth)
    const indent = heading > 0 ? `${'#'.repeat(heading)} ` : label ? '  '.repeat(depth) : ''
    return label ? `${indent}${label} ` : indent
  }
}

function blanks(count: number): string[] {
  return Array.from({ length: Math.min(count, MAX_SPAN) }, () => '')
}
