import { someOf } from '@shared/words'
import { addressOf } from '../address'
import type { Value } from '../sheet/arguments'
import type { Edit } from '../sheet/edit'
import { valueInWords } from '../sheet/words'
import { type DecimalMark, looksLikeNumber } from '../table/numbers'
import { type Csv, type CsvRecord, isQuoted } from './parse-csv'

/** The file's new text. Only the fields that change are written anew. */
export function editCsv(
  csv: Csv,
  { changes, added }: Edit,
  markOf: (column: number) => DecimalMark,
  spellDate: (date: string, column: number) => string = (date) => date,
): { text: string; notes: string[] } {
  const { separator, preamble } = csv
  const ending = csv.records.find((record) => record.ending)?.ending ?? (/\r?\n$/.exec(preamble)?.[0] || '\n')
  const endsOpen = csv.records.at(-1)?.ending === ''
  const model = added && csv.records[added.after - 1]
  const blank = (): CsvRecord => ({
    fields: model?.fields.map(() => '') ?? [''],
    ending: model?.ending || ending,
  })
  const records = added
    ? [
        ...csv.records.slice(0, added.after),
        ...Array.from({ length: added.count }, blank),
        ...csv.records.slice(added.after),
      ]
    : [...csv.records]

  const neutralised: string[] = []
  for (const change of changes) {
    const { row, column, value } = change
    while (records.length < row) records.push(blank())
    const record = records[row - 1] ?? blank()
    const fields = [...record.fields]
    while (fields.length < column) fields.push('')
    const isRisky = typeof value === 'string' && wouldRun(value)
    if (isRisky) neutralised.push(addressOf(change))
    const isDate = typeof value === 'object' && value !== null && 'date' in value
    const text = isRisky
      ? `'${value}`
      : isDate
        ? spellDate(value.date, column)
        : spelled(value, () => markOf(column))
    const like = (model ?? record).fields[column - 1] ?? ''
    const needsQuotes =
      text.includes(separator) ||
      /["\r\n;\t]|^\s|\s$/.test(text) ||
      (typeof value === 'string' && /[,|]/.test(text) && !looksLikeNumber(text))
    fields[column - 1] = needsQuotes || isQuoted(like) ? `"${text.replaceAll('"', '""')}"` : text
    records[row - 1] = { ...record, fields }
  }
  if (!added) widen(records, csv.records)

  const lines = records.map((record, index) => {
    const line = record.fields.join(separator)
    return endsOpen && index === records.length - 1 && line !== '' ? line : line + (record.ending || ending)
  })
  const notes =
    neutralised.length > 0
      ? [
          `An apostrophe was put before the text in ${someOf(neutralised)}, so that no spreadsheet program runs it as a formula.`,
        ]
      : []
  return { text: (/[^\r\n]$/.test(preamble) ? preamble + ending : preamble) + lines.join(''), notes }
}

/** A new column reaches every row of a file whose rows were all as wide, as strict readers expect. */
function widen(records: CsvRecord[], before: CsvRecord[]): void {
  const isBlank = ({ fields }: CsvRecord): boolean => fields.length === 1 && fields[0] === ''
  if (new Set(before.filter((record) => !isBlank(record)).map(({ fields }) => fields.length)).size > 1) return
  const width = records.reduce((most, { fields }) => Math.max(most, fields.length), 0)
  for (const [index, record] of records.entries()) {
    if (isBlank(record) || record.fields.length === width) continue
    records[index] = {
      ...record,
      fields: Array.from({ length: width }, (_, place) => record.fields[place] ?? ''),
    }
  }
}

function wouldRun(text: string): boolean {
  const isHarmless = /^\s*-/.test(text) && (text.trim() === '-' || looksLikeNumber(text))
  return /^[\t\r]|^\s*[=+\-@＝＋－＠]/.test(text) && !isHarmless
}

function spelled(value: Value, mark: () => DecimalMark): string {
  const text = valueInWords(value)
  const isNumber =
    typeof value === 'number' || (typeof value === 'object' && value !== null && 'decimal' in value)
  return isNumber && text.includes('.') ? text.replace('.', mark()) : text
}
