import { type Attributes, elementsOf, type XmlElement } from '../xml'
import type { Draft } from './draft'
import { innerOf, prefixOf, required, rewritten, tag, withChild } from './patch-xml'

const SHORT_DATE = '14'
const DATE_AND_TIME = '22'

const PLAIN_STYLES =
  '<fonts count="1"><font><sz val="11"/><name val="Calibri"/><family val="2"/></font></fonts>' +
  '<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>' +
  '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>' +
  '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>' +
  '<cellXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/></cellXfs>' +
  '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>'

/** A new part's XML, in the namespace of the workbook's own. */
export function newPart(draft: Draft, root: string, inner: string): string {
  const xml = draft.text(draft.parts.main)
  const workbook = required(xml, 'workbook')
  const xmlns = workbook.attributes[`xmlns:${prefixOf(xml, workbook)}`.slice(0, -1)]
  return `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n${tag(root, { xmlns }, inner)}`
}

/** Cell styles are only ever added, so every index that cells hold stays true. */
export class Styles {
  private readonly draft: Draft
  private readonly made = new Map<string, string>()
  private name: string | undefined

  constructor(draft: Draft) {
    this.draft = draft
    this.name = draft.parts
      .relationships(draft.parts.main)
      .find(({ type, target }) => type === 'styles' && draft.parts.has(target))?.target
  }

  asDate(style: string | undefined, withTime: boolean): string {
    return this.variant(style, { numFmtId: withTime ? DATE_AND_TIME : SHORT_DATE, applyNumberFormat: '1' })
  }

  bold(): string {
    const xml = this.draft.text(this.part)
    const fonts = childrenOf(xml, 'fonts', 'font')
    const [first] = fonts
    const isBold = !first || /<(\w+:)?b[\s/]/.test(innerOf(xml, first))
    if (isBold) return '0'
    const font = (prefix: string): string => rewritten(xml, first, {}, `<${prefix}b/>${innerOf(xml, first)}`)
    this.draft.patch(this.part, () => withChild(xml, 'fonts', font, { count: String(fonts.length + 1) }))
    return this.variant('0', { fontId: String(fonts.length), applyFont: '1' })
  }

  /** The styles of the cells that a protected sheet leaves open. */
  unlocked(): Set<string> {
    const xml = this.name === undefined ? '' : this.draft.text(this.name)
    const styles = xml ? childrenOf(xml, 'cellXfs', 'xf') : []
    return new Set(
      styles.flatMap((style, index) =>
        /locked="(0|false)"/.test(innerOf(xml, style)) ? [String(index)] : [],
      ),
    )
  }

  private get part(): string {
    return (this.name ??= this.draft.add('styles', newPart(this.draft, 'styleSheet', PLAIN_STYLES)).name)
  }

  private variant(base = '0', changed: Attributes): string {
    const key = JSON.stringify([base, changed])
    const known = this.made.get(key)
    if (known !== undefined) return known
    const xml = this.draft.text(this.part)
    const styles = childrenOf(xml, 'cellXfs', 'xf')
    const model = styles[Number(base)]
    const style = (prefix: string): string =>
      model ? rewritten(xml, model, changed) : tag(`${prefix}xf`, changed)
    this.draft.patch(this.part, () => withChild(xml, 'cellXfs', style, { count: String(styles.length + 1) }))
    this.made.set(key, String(styles.length))
    return String(styles.length)
  }
}

function childrenOf(xml: string, parent: string, name: string): XmlElement[] {
  const { start, end } = required(xml, parent)
  return elementsOf(xml, name).filter((element) => element.start > start && element.end < end)
}
