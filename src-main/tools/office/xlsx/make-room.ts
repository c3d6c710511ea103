import { refusal } from '../../refusal'
import { MAX_ROW } from '../address'
import type { Addition } from '../sheet/edit'
import { hasFormulas, setFormula, unshare } from './cell-formulas'
import type { Draft } from './draft'
import { escapeXml, innerOf, mapElements, rewritten, textOf } from './patch-xml'
import type { OpenWorkbook, SheetEntry } from './read-workbook'
import { areaOf, type Corner, mapReferences, type Reference } from './references'
import type { SheetXml } from './sheet-xml'

/** Elements outside the cells whose text is a formula or a list of ranges. */
const FORMULA_ELEMENTS = [
  'f',
  'formula',
  'formula1',
  'formula2',
  'sqref',
  'definedName',
  'calculatedColumnFormula',
  'totalsRowFormula',
]
/** The parts of a sheet that name its cells in `ref` attributes. */
const PLACED_PARTS = ['table', 'comments', 'threadedComment', 'pivotTable']

/** Which of the ranges that end at the last record take in the new rows. */
type Growth = 'whole' | 'fixed' | 'any'

/**
 * Lets everything that covered all records cover the new ones too. With `insert`, the rows below move down, and
 * every reference follows them.
 */
export function makeRoom(
  draft: Draft,
  workbook: OpenWorkbook,
  target: SheetEntry,
  added: Addition,
  insert: boolean,
): void {
  const { after, count, joins } = added
  if (insert && (workbook.rowsOf(target).at(-1)?.number ?? 0) + count > MAX_ROW)
    throw refusal('The sheet has no room for more rows.')

  function follow(reference: Reference, growth: Growth): Reference {
    const { from, to } = reference
    const { top, bottom, left, right } = areaOf(reference)
    const reachesEnd = bottom >= Math.max(after, joins.top) && bottom < after + (insert ? 1 : count)
    const qualifies =
      growth === 'any' || (top <= joins.top && (growth === 'whole' || (from.fixedRow && to?.fixedRow)))
    const runsDown = top < bottom || left === right
    if (
      to?.row === bottom &&
      runsDown &&
      reachesEnd &&
      qualifies &&
      left <= joins.right &&
      right >= joins.left
    ) {
      return { ...reference, to: { ...to, row: after + count } }
    }
    if (!insert || from.row === undefined || bottom <= after) return reference
    const moved = (corner: Corner): Corner =>
      corner.row !== undefined && corner.row > after
        ? { ...corner, row: Math.min(MAX_ROW, corner.row + count) }
        : corner
    return { ...reference, from: moved(from), to: to && moved(to) }
  }
  const updated = (formula: string, isHere: boolean, growth: Growth = 'whole'): string =>
    mapReferences(formula, (reference) => {
      const isTarget =
        reference.sheet === undefined ? isHere : reference.sheet.toLowerCase() === target.name.toLowerCase()
      return isTarget ? follow(reference, growth) : reference
    })
  const inFormulas = (xml: string, isHere: boolean): string =>
    FORMULA_ELEMENTS.reduce(
      (text, name) =>
        mapElements(text, name, (element) => {
          if (innerOf(text, element).includes('<')) return undefined
          const formula = textOf(text, element)
          const changed = updated(formula, isHere, name === 'calculatedColumnFormula' ? 'fixed' : 'whole')
          return changed === formula ? undefined : rewritten(text, element, {}, escapeXml(changed))
        }),
      xml,
    )
  const inPlaces = (xml: string): string =>
    inFormulas(xml, true).replace(
      /(<[^<>]*?\s(ref|sqref)=")([^"]+)/g,
      (_, start: string, name: string, ranges: string) =>
        start + updated(ranges, true, name === 'sqref' ? 'any' : 'whole'),
    )

  for (const entry of workbook.sheets.filter(({ hasCells }) => hasCells)) {
    const isHere = entry === target
    const xml = draft.text(entry.part)
    if (!isHere && !hasFormulas(xml)) continue
    const rows = workbook.rowsOf(entry)
    let sheet: SheetXml | undefined
    for (const { number: row, cells } of rows) {
      // A running total in the last record must not reach past its own row.
      const growth = !isHere || row < joins.top ? 'whole' : row <= after ? 'fixed' : 'any'
      for (const { column, formula } of cells) {
        if (formula === undefined) continue
        const changed = updated(formula, isHere, growth)
        if (changed === formula && !(isHere && insert && row > after)) continue
        sheet ??= unshare(draft.sheet(entry.part), rows)
        const cell = sheet.cell({ row, column })
        if (cell)
          setFormula(
            sheet,
            cell,
            changed,
            isHere && insert && row > after ? (ref) => updated(ref, true) : undefined,
          )
      }
    }
    if (isHere || sheet || /<(\w+:)?formula\d?>/.test(xml)) {
      sheet = draft.sheet(entry.part)
      sheet.frame = isHere ? inPlaces(sheet.frame) : inFormulas(sheet.frame, false)
    }
  }
  if (insert) draft.sheet(target.part).insertRows(after, count)

  const { parts } = draft
  draft.patch(parts.main, (xml) => inFormulas(xml, false))
  for (const name of parts.names) {
    if (/\/charts\/chart[^/]*\.xml$/i.test(name)) draft.patch(name, (xml) => inFormulas(xml, false))
    if (!/\/pivotCacheDefinition[^/]*\.xml$/i.test(name)) continue
    draft.patch(name, (xml) =>
      mapElements(xml, 'worksheetSource', (source) => {
        const { sheet, ref } = source.attributes
        return sheet === target.name && ref ? rewritten(xml, source, { ref: updated(ref, true) }) : undefined
      }),
    )
  }
  for (const { type, target: name } of parts.relationships(target.part)) {
    if (PLACED_PARTS.includes(type)) draft.patch(name, inPlaces)
    if (!insert || (type !== 'drawing' && type !== 'vmlDrawing')) continue
    // Pictures, charts and comments count rows from 0.
    draft.patch(name, (xml) =>
      xml.replace(
        /(<(?:\w+:)?row>)(\d+)/gi,
        (_, start: string, row: string) => `${start}${Number(row) + (Number(row) >= after ? count : 0)}`,
      ),
    )
  }
}
