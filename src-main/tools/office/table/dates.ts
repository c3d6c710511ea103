export type DateOrder = 'dmy' | 'mdy'

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
)
const TIME = /[T\s,]+(\d{1,2}):(\d\d)(?::(\d\d)(?:\.\d+)?)?\s*([ap]m)?(?:Z|\s?UTC|\s?[-+]\d\d:?\d\d)?$/i
const PARTS = /^([a-z]+|\d+)[-/.\s]+([a-z]+|\d+)(?:st|nd|rd|th)?[-/.,\s]+(\d+)$/i
const LONGEST = 50
/** A year of two digits below this is in the 2000s, as in Excel. */
const CENTURY_TURN = 30

/** A written date as ISO 8601, with its time as written and no zone. Undefined for any other text. */
export function readDate(text: string, order: DateOrder): string | undefined {
  if (text.length > LONGEST) return undefined
  const time = TIME.exec(text.trim())
  const written = text.trim().slice(0, time?.index)
  const [, first = '', second = '', third = ''] = PARTS.exec(written) ?? []
  const dayFirst = /^\d/.test(first) && (order === 'dmy' || /^\D/.test(second) || written.includes('.'))
  const [year, month, day] = /^\d{4}$/.test(first)
    ? [first, second, third]
    : dayFirst
      ? [third, second, first]
      : [third, first, second]
  if (year.length !== 4 && year.length !== 2) return undefined

  const century = year.length === 4 ? '' : Number(year) < CENTURY_TURN ? '20' : '19'
  const named = MONTHS.findIndex((name) => month.length >= 3 && name.startsWith(month.toLowerCase())) + 1
  const date = `${century}${year}-${twoDigits(named || month)}-${twoDigits(day)}`
  if (!/^\d{4}-\d\d-\d\d$/.test(date) || new Date(date).getUTCDate() !== Number(day)) return undefined
  if (!time) return date

  const [, hours, minutes = '', seconds = '00', half] = time
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours)
  return `${date}T${twoDigits(hour)}:${minutes}:${seconds}`.replace('T00:00:00', '')
}

/** The orders that some text can only be read in. */
export function provenOrders(texts: Iterable<string>): DateOrder[] {
  const orders = new Set<DateOrder>()
  for (const text of texts) {
    const [dayFirst, monthFirst] = [readDate(text, 'dmy'), readDate(text, 'mdy')]
    if (!dayFirst !== !monthFirst) orders.add(dayFirst ? 'dmy' : 'mdy')
  }
  return [...orders]
}

function twoDigits(part: string | number): string {
  return String(part).padStart(2, '0')
}
