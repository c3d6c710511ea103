import { counted } from '@shared/words'
import { type CsvRecord, dialectOf, split } from '../office/csv/parse-csv'
import { looksLikeNumber } from '../office/table/numbers'
import { type Fault, faultAt } from './fault'

const MAX_TITLE_ROWS = 10

/**
 * Finds what makes a reader lose or shift values: a quote that never closes, and a row with more or fewer values than
 * its header. Titles, notes, and further tables after an empty row are as people save them.
 */
export function csvFault(text: string, usual: string): Fault | undefined {
  const { preamble, separator } = dialectOf(text, usual)
  const body = text.slice(preamble.length)
  const quoted = split(body, separator)
  // Many programs that write tabs never quote, so a quote there may be plain text.
  const { records, unclosed } =
    quoted.unclosed && separator === '\t' ? split(body.replaceAll('"', "'"), separator) : quoted

  let offset = preamble.length
  let table = { start: 0, width: 0, filled: 0 }
  /** It is no fault if it turns out to be a title. */
  let short: { fault: Fault; table: number } | undefined
  for (const [index, record] of records.entries()) {
    const { fields, ending } = record
    if (index + 1 === unclosed) return faultAt(text, offset, 'A quote opens in this row and is never closed')
    const filled = filledIn(record)
    const misfit = (count: number, header: number, advice: string): Fault =>
      faultAt(
        text,
        offset + fields.slice(0, header).join(separator).length + Number(count > header),
        `This row has ${counted(count, 'field')}, and the header ${header}. ${advice}`,
      )
    if (filled === 0) table = { start: index + 1, width: 0, filled: 0 }
    else if (filled > Math.max(1, table.width) && !isNote(record)) {
      const mayBeHeader = index - table.start < MAX_TITLE_ROWS && isHeader(record, records[index + 1])
      if (table.width > 0 && !mayBeHeader)
        return misfit(filled, table.width, `A value with ${JSON.stringify(separator)} in it needs quotes`)
      table = { start: table.start, width: fields.length, filled }
      if (short?.table === table.start) short = undefined
    } else if (fields.length < table.filled && !isNote(record))
      short ??= { fault: misfit(fields.length, table.filled, 'Give empty values too'), table: table.start }
    offset += fields.join(separator).length + ending.length
  }
  return short?.fault
}

/** Up to its last value. */
function filledIn({ fields }: CsvRecord): number {
  return fields.findLastIndex((field) => !/^[\s"\x1a]*$/.test(field)) + 1
}

/** A comment, or several words alone in their row. */
function isNote({ fields: [first = '', ...rest] }: CsvRecord): boolean {
  return first.startsWith('#') || (rest.length === 0 && /\S[ :]+\S/.test(first))
}

function isHeader({ fields }: CsvRecord, next: CsvRecord | undefined): boolean {
  // A space after some separators and not others is that of a value such as "Austin, TX".
  const isEven = new Set(fields.slice(1).map((field) => field.startsWith(' '))).size === 1
  return isEven && (next?.fields.length ?? 0) >= fields.length && !fields.some(looksLikeNumber)
}
