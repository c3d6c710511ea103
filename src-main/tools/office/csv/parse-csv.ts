import { counted } from '@shared/words'
import { refusal } from '../../refusal'
import { type Cell, MAX_CELLS, type Row } from '../grid'
import { looksLikeNumber } from '../table/numbers'

/** Where two fit as well, the earlier wins: commas are the likeliest to be part of a value. */
const SEPARATORS = ['\t', ';', '|', ',']
const SAMPLE_CHARACTERS = 64 * 1024

/** A row as it is written. Its fields keep their quotes and spaces, so joining them gives the same text again. */
export interface CsvRecord {
  fields: string[]
  ending: string
}

export interface Csv {
  /** Excel's `sep=;` line with its ending, or nothing. */
  preamble: string
  separator: string
  records: CsvRecord[]
}

export function dialectOf(text: string, usual: string): Omit<Csv, 'records'> {
  const [preamble = '', declared] = /^"?sep=(.)"?[,;\t]*(?:\r\n?|\n|$)/i.exec(text) ?? []
  return { preamble, separator: declared ?? guessSeparator(text.slice(0, SAMPLE_CHARACTERS), usual) }
}

export function parseCsv(text: string, usual: string): Csv {
  const { preamble, separator } = dialectOf(text, usual)
  const { records, unclosed } = split(text.slice(preamble.length), separator)
  if (unclosed) {
    throw refusal(`A quote opens in row ${unclosed} and is never closed properly. Correct it with edit_file.`)
  }
  return { preamble, separator, records }
}

export function rowsOfCsv({ records }: Csv): Row[] {
  return records.flatMap(({ fields }, index) => {
    const cells: Cell[] = []
    for (const [place, field] of fields.entries()) {
      const text = unquoted(field)
      if (text.trim() !== '' && text !== '\x1a')
        cells.push({ column: place + 1, type: 'text', value: text, text })
    }
    return cells.length > 0 ? [{ number: index + 1, cells }] : []
  })
}

export function isQuoted(field: string): boolean {
  return /^ *"[^]*" *$/.test(field)
}

function unquoted(field: string): string {
  return isQuoted(field) ? field.trim().slice(1, -1).replaceAll('""', '"') : field
}

export function split(text: string, separator: string): { records: CsvRecord[]; unclosed?: number } {
  const fieldEnd = new RegExp(`[\\u{${separator.charCodeAt(0).toString(16)}}\\n]|\\r\\n?|$`, 'gu')
  const opening = separator === ' ' ? /"/y : / *"/y
  const records: CsvRecord[] = []
  let fields: string[] = []
  let unclosed: number | undefined
  for (let start = 0, cells = 1; start < text.length || fields.length > 0; cells++) {
    if (cells > MAX_CELLS)
      throw refusal(`The file has over ${counted(MAX_CELLS, 'cell')}. Split it into smaller files.`)
    opening.lastIndex = start
    const closed = opening.test(text) ? closingQuote(text, opening.lastIndex) : start
    fieldEnd.lastIndex = closed < 0 ? start : closed
    const { index: end = text.length, 0: ending = '' } = fieldEnd.exec(text) ?? {}
    const field = text.slice(start, end)
    // `"Big" Ben` is text. A quote that runs over rows and ends amid a value has swallowed them.
    if (closed < 0 || (closed > start && !isQuoted(field) && /[\r\n]/.test(field)))
      unclosed ??= records.length + 1
    fields.push(field)
    start = end + ending.length
    if (ending === separator) continue
    records.push({ fields, ending })
    fields = []
  }
  return { records, unclosed }
}

/** The position after it, or -1. */
function closingQuote(text: string, from: number): number {
  let quote = text.indexOf('"', from)
  while (quote >= 0 && text[quote + 1] === '"') quote = text.indexOf('"', quote + 2)
  return quote < 0 ? -1 : quote + 1
}

/** The one that splits most rows, and most of them alike. */
function guessSeparator(sample: string, usual: string): string {
  const scores = SEPARATORS.map((separator) => {
    const widths = new Map<number, number>()
    for (const { fields } of split(sample, separator).records) {
      const cutsQuotes = fields.some((field) => /^ *"/.test(field) !== /" *$/.test(field))
      const weight = cutsQuotes ? 0.25 : 1
      if (fields.length > 1) widths.set(fields.length, (widths.get(fields.length) ?? 0) + weight)
    }
    return [...widths.values()].reduce((sum, rows) => sum + rows, Math.max(0, ...widths.values()))
  })
  const best = Math.max(...scores)
  const separator = best === 0 ? usual : (SEPARATORS[scores.indexOf(best)] ?? usual)
  const [first = '', ...rest] = sample.split(/[\r\n]+/).filter(Boolean)
  const isOneColumn = best > 0 && separator === ',' && !first.includes(',') && rest.every(looksLikeNumber)
  return isOneColumn ? ';' : separator
}
