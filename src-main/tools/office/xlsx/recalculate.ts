import { type Area, contains, type Position } from '../address'
import { elementsOf } from '../xml'
import { DirtyCells, type Place } from './dirty-cells'
import type { Draft } from './draft'
import { hasFormulas } from './cell-formulas'
import { prefixOf, replaced, required, rewritten, tag, textOf } from './patch-xml'
import { readRows } from './read-sheet'
import type { OpenWorkbook, SheetEntry } from './read-workbook'
import { areaOf, inputsOf } from './references'
import { formulaOf } from './sheet-xml'
import { type MarkedTable, tablesOf } from './tables'

/** Past this many rounds, every formula counts as affected. */
const MAX_ROUNDS = 30
/** What these read cannot be told from their text. */
const UNTRACEABLE = ['indirect', 'offset', 'cell', 'table', 'formulatext']
const BEFORE_CALC_PR = ['definedNames', 'externalReferences', 'functionGroups', 'sheets']

interface Formula extends Position {
  sheet: SheetEntry
  /** Undefined where it may read anything. */
  reads: Place[] | undefined
  hasResult: boolean
}

export function recalculateOnOpening(draft: Draft): void {
  draft.patch(draft.parts.main, (xml) => {
    const [settings] = elementsOf(xml, 'calcPr')
    if (settings) return replaced(xml, settings, rewritten(xml, settings, { fullCalcOnLoad: '1' }))
    const previous = BEFORE_CALC_PR.flatMap((name) => elementsOf(xml, name))[0] ?? required(xml, 'sheets')
    const added = tag(`${prefixOf(xml, previous)}calcPr`, { fullCalcOnLoad: '1' })
    return xml.slice(0, previous.end) + added + xml.slice(previous.end)
  })
}

/**
 * Takes the stored result from every formula that the changed cells reach, so that no program shows an old one as
 * current. Gives how many formulas that is, new ones included.
 */
export function dropStaleResults(
  draft: Draft,
  workbook: OpenWorkbook,
  target: SheetEntry,
  changed: Position[],
  rowsMoved: boolean,
): number {
  const formulas = formulasOf(draft, workbook, rowsMoved ? [...UNTRACEABLE, 'row', 'rows'] : UNTRACEABLE)
  const dirty = new DirtyCells()
  for (const position of changed) dirty.add(target.name, position)

  const stale = new Set<Formula>()
  for (let round = 1, before = -1; stale.size > before; round++) {
    before = stale.size
    for (const formula of formulas) {
      const { reads, sheet, row, column } = formula
      const own = { sheet: sheet.name.toLowerCase(), top: row, bottom: row, left: column, right: column }
      if (
        stale.has(formula) ||
        (round <= MAX_ROUNDS && reads && ![own, ...reads].some((place) => dirty.touches(place)))
      )
        continue
      stale.add(formula)
      dirty.add(sheet.name, formula)
    }
  }
  for (const formula of stale) {
    const cell = formula.hasResult ? draft.sheet(formula.sheet.part).cell(formula) : undefined
    if (!cell) continue
    cell.inner = formulaOf(cell)?.xml ?? ''
    cell.attributes = { ...cell.attributes, t: undefined, vm: undefined }
  }
  if (stale.size > 0) recalculateOnOpening(draft)
  return stale.size
}

function formulasOf(draft: Draft, { sheets, context }: OpenWorkbook, untraceable: string[]): Formula[] {
  const xml = draft.text(draft.parts.main)
  const definitions = new Map<string, string[]>()
  for (const element of elementsOf(xml, 'definedName')) {
    const name = element.attributes.name?.toLowerCase() ?? ''
    definitions.set(name, [...(definitions.get(name) ?? []), textOf(xml, element)])
  }
  const tables = sheets.flatMap(({ name, part }) =>
    tablesOf(draft.parts, part, (each) => draft.text(each)).map((table) => ({
      ...table,
      sheet: name.toLowerCase(),
    })),
  )

  function placesOf(formula: string, sheet: string, at: Position, through: string[]): Place[] | undefined {
    const { references, names } = inputsOf(formula)
    // A relative reference in a name depends on where the name is used, and a run of sheets on their order.
    if (
      references.some(
        (each) =>
          each.sheet?.includes(':') || (through.length > 0 && !each.from.fixedRow && !each.from.fixedColumn),
      )
    )
      return undefined
    // As in A1:INDEX(…), a range may be made of two ends.
    if (/\):|:[\w.]+\(/.test(formula)) return undefined
    const places = references.map((each): Place => ({
      ...areaOf(each),
      sheet: each.sheet?.toLowerCase() ?? sheet,
    }))
    for (const name of names) {
      if (untraceable.includes(name) || through.includes(name)) return undefined
      for (const definition of definitions.get(name) ?? []) {
        const inner = placesOf(definition, sheet, at, [...through, name])
        if (!inner) return undefined
        places.push(...inner)
      }
      const [tableName] = name.split('[')
      const table = tables.find((each) =>
        tableName ? each.name.toLowerCase() === tableName : each.sheet === sheet && contains(each.area, at),
      )
      if (table) places.push({ ...partOf(table, name, at.row), sheet: table.sheet })
    }
    return places
  }

  return sheets.flatMap((sheet) => {
    const text = sheet.hasCells ? draft.text(sheet.part) : ''
    return (hasFormulas(text) ? readRows(text, { ...context, cells: 0 }) : []).flatMap(
      ({ number: row, cells }) =>
        cells.flatMap(({ column, formula, type }) =>
          formula === undefined
            ? []
            : [
                {
                  sheet,
                  row,
                  column,
                  hasResult: type !== 'uncalculated',
                  reads: placesOf(formula, sheet.name.toLowerCase(), { row, column }, []),
                },
              ],
        ),
    )
  })
}

/** The cells that `orders[[#this row],[price]]` means, or more. */
function partOf({ area, columns }: MarkedTable, name: string, row: number): Area {
  const named = name.includes("'")
    ? []
    : columns.flatMap((column, index) =>
        name.includes(`[${column.name.toLowerCase()}]`) ? [area.left + index] : [],
      )
  return {
    ...(name.includes('[#this row]') ? { top: row, bottom: row } : { top: area.top, bottom: area.bottom }),
    left: named[0] ?? area.left,
    right: named.at(-1) ?? area.right,
  }
}
