import { counted } from '@shared/words'
import { type CsvRecord, dialectOf, split } from '../office/csv/parse-csv'
import { looksLikeNumber } from '../office/table/numbers'
import { type Fault, faultAt } from './fault'

const MAX_TITLE_ROWS = 10

/**
 * Finds what makes a reader lose or shift values: a quote that never closes, and a row with more values than its
 * header. Titles, notes, short rows, and further tables after an empty row are as people save them.
 */
export function csvFault(text: string, usual: string): Fault | undefined {
  const { preamble, separator } = dialectOf(text, usual)
  const body = text.slice(preamble.length)
  const quoted = split(body, separator)
  // Many programs that write tabs never quote, so a quote there may be plain text.
  const { records, unclosed } =
    quoted.unclosed && separator === '\t' ? split(body.replaceAll('"', "'"), separator) : quoted

  let offset = preamble.length
  let table = { start: 0, width: 0 }
  for (const [index, record] of records.entries()) {
    const { fields, ending } = record
    if (index + 1 === unclosed) return faultAt(text, offset, 'A quote opens in this row and is never closed')
    const filled = filledIn(record)
    if (filled === 0) table = { start: index + 1, width: 0 }
    else if (filled > Math.max(1, table.width) && !fields[0]?.startsWith('#')) {
      const mayBeHeader = index - table.start < MAX_TITLE_ROWS && isHeader(record, records[index + 1])
      if (table.width > 0 && !mayBeHeader) {
        const place = offset + fields.slice(0, table.width).join(separator).length + 1
        const sizes = `This row has ${counted(filled, 'field')}, and the header ${table.width}`
        return faultAt(text, place, `${sizes}. A value with ${JSON.stringify(separator)} in it needs quotes`)
      }
      table.width = fields.length
    }
    offset += fields.join(separator).length + ending.length
  }
  return undefined
}

/** Up to its last value. */
function filledIn({ fields }: CsvRecord): number {
  return fields.findLastIndex((field) => !/^[\s"\x1a]*$/.test(field)) + 1
}

function isHeader({ fields }: CsvRecord, next: CsvRecord | undefined): boolean {
  return next !== undefined && next.fields.length >= fields.length && !fields.some(looksLikeNumber)
}
