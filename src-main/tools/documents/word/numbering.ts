import { childAt, findAll, type Tag, valueAt } from '../xml-tree'

const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
})
const LARGEST_SPELLED = 4000

/** Word stores no list numbers, yet people cite clauses by them. So they are counted as Word counts them. */
export class Numbering {
  private readonly lists: Map<string | undefined, Tag>
  private readonly definitions: Tag[]
  /** Lists with one definition count on from each other. */
  private readonly counters = new Map<Tag, (number | undefined)[]>()
  private readonly begun = new Set<Tag | undefined>()

  constructor(numbering: Tag | undefined) {
    this.lists = new Map(findAll(numbering, 'num').map((list) => [list.attributes.numId, list]))
    this.definitions = findAll(numbering, 'abstractNum')
  }

  /** The next label in this list, such as `2.1`, `(a)` or `-`. */
  next(listId: string, depth: number): string | undefined {
    const list = this.lists.get(listId)
    const definition = list && this.definitionOf(list)
    if (!definition) return undefined
    const at = (parent: Tag, name: string, index: number): Tag | undefined =>
      findAll(parent, name).find(({ attributes }) => Number(attributes.ilvl) === index)
    const levelAt = (index: number): Tag | undefined =>
      childAt(at(list, 'lvlOverride', index), 'lvl') ?? at(definition, 'lvl', index)
    const startAt = (index: number): number => Number(valueAt(levelAt(index), 'start') ?? 1)

    const counters = (this.counters.get(definition) ?? []).slice(0, depth + 1)
    const override = at(list, 'lvlOverride', depth)
    const restart = this.begun.has(override) ? undefined : valueAt(override, 'startOverride')
    this.begun.add(override)
    for (let index = 0; index < depth; index++) counters[index] ??= startAt(index)
    counters[depth] = restart === undefined ? (counters[depth] ?? startAt(depth) - 1) + 1 : Number(restart)
    this.counters.set(definition, counters)

    const level = levelAt(depth)
    if (valueAt(level, 'numFmt') === 'bullet') return '-'
    return valueAt(level, 'lvlText')?.replace(/%(\d)/g, (_, digit: string) => {
      const index = Number(digit) - 1
      const format = childAt(level, 'isLgl') ? 'decimal' : valueAt(levelAt(index), 'numFmt')
      return spelled(counters[index] ?? startAt(index), format)
    })
  }

  private definitionOf(list: Tag): Tag | undefined {
    const id = valueAt(list, 'abstractNumId')
    const own = this.definitions.find(({ attributes }) => attributes.abstractNumId === id)
    const link = valueAt(own, 'numStyleLink')
    return link === undefined ? own : this.definitions.find((each) => valueAt(each, 'styleLink') === link)
  }
}

function spelled(number: number, format = ''): string {
  if (format === 'none') return ''
  if (format === 'decimalZero') return String(number).padStart(2, '0')
  if (!(number > 0 && number < LARGEST_SPELLED) || !/(Letter|Roman)$/.test(format)) return String(number)
  const text = format.endsWith('Roman')
    ? roman(number)
    : String.fromCharCode(97 + ((number - 1) % 26)).repeat(Math.ceil(number / 26))
  return format.startsWith('upper') ? text.toUpperCase() : text
}

function roman(number: number): string {
  const found = ROMAN.find(([, value]) => value <= number)
  return found ? found[0] + roman(number - found[1]) : ''
}
