import { childAt, findAll, type Tag, valueAt } from '../xml-tree'

const MAX_ANCESTORS = 20

/** A paragraph's properties, which it may have from its style or from one that this is based on. */
export class Styles {
  private readonly byId: Map<string | undefined, Tag>

  constructor(styles: Tag | undefined) {
    this.byId = new Map(findAll(styles, 'style').map((style) => [style.attributes.styleId, style]))
  }

  property(paragraph: Tag, ...path: string[]): string | undefined {
    const values = this.lineOf(paragraph).map((tag) => valueAt(childAt(tag, 'pPr'), ...path))
    return values.find((value) => value !== undefined)
  }

  /** From 1, or 0 for body text. Built-in styles keep their English names in every language. */
  headingLevel(paragraph: Tag): number {
    const outline = Number(this.property(paragraph, 'outlineLvl') ?? NaN)
    if (outline >= 0) return outline < 9 ? outline + 1 : 0
    const name = valueAt(this.lineOf(paragraph)[1], 'name') ?? valueAt(paragraph, 'pPr', 'pStyle') ?? ''
    return /^title$/i.test(name) ? 1 : Number(/^heading ?(\d)$/i.exec(name)?.[1] ?? 0)
  }

  private lineOf(paragraph: Tag): Tag[] {
    const line = [paragraph]
    let style = this.byId.get(valueAt(paragraph, 'pPr', 'pStyle') ?? '')
    while (style && line.push(style) < MAX_ANCESTORS) style = this.byId.get(valueAt(style, 'basedOn') ?? '')
    return line
  }
}
