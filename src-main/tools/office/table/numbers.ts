import { Decimal } from 'decimal.js'

/** With more digits than a sum of cells can need. */
export const Exact = Decimal.clone({ precision: 1000, toExpNeg: -30, toExpPos: 60 })

export type DecimalMark = '.' | ','

export interface WrittenNumber {
  /** Such as `-1234.5`. */
  plain: string
  /** A currency, `%`, or empty. */
  unit: string
}

const LONGEST = 80
const CURRENCY = new RegExp(
  String.raw`[A-Z]{0,2}\p{Sc}|${Intl.supportedValuesOf('currency').join('|')}|kr\.?|Fr\.|Rs\.?|zł|Kč|Ft|lei|円|元`,
  'u',
)
const SIGNED = /^(?:\((?<bracketed>.+)\)|[-−–](?<led>.+)|(?<trailed>.+)[-−–]|\+?(?<positive>.+))$/
const digitsWith = (point: string, groups: string): RegExp =>
  new RegExp(
    String.raw`^(\d*|[1-9]\d{0,2}(?:[${groups}]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:[${point}](\d*))?(e[-+]?\d{1,3})?$`,
    'i',
  )
const DIGITS = { '.': digitsWith('.', String.raw`,\s'’`), ',': digitsWith(',', String.raw`.\s'’`) }

/** A number as people write it: `1.234,50 €`, `($12)`, `7%`. Undefined for any other text. */
export function readNumber(written: string, mark: DecimalMark): WrittenNumber | undefined {
  const text = narrowed(written)
  if (/^-?\d{1,80}$/.test(text)) return { plain: text, unit: '' }
  if (text.length > LONGEST || !/\d/.test(text)) return undefined
  const unit = /%\)?\s*$/.test(text) ? '%' : (CURRENCY.exec(text)?.[0] ?? '')
  const [before = '', after = '', ...more] = unit ? text.split(unit) : [text]
  if (more.length > 0 || (/\d/.test(before) && /\d/.test(after))) return undefined

  const { bracketed, led, trailed, positive } = SIGNED.exec((before + after).trim())?.groups ?? {}
  const [, whole = '', fraction = '', exponent = ''] =
    DIGITS[mark].exec((bracketed ?? led ?? trailed ?? positive ?? '').trim()) ?? []
  if (whole === '' && fraction === '') return undefined
  const plain = `${positive ? '' : '-'}${whole.replace(/\D/g, '') || '0'}${fraction && `.${fraction}`}${exponent}`
  return { plain: unit === '%' ? new Exact(plain).div(100).toString() : plain, unit }
}

/** East Asian keyboards type wide letters and digits. A whole NFKC would also turn 10² into 102. */
export function narrowed(text: string): string {
  return text.replace(/[！-～]+/g, (wide) => wide.normalize('NFKC'))
}

export function looksLikeNumber(text: string): boolean {
  return (readNumber(text, '.') ?? readNumber(text, ',')) !== undefined
}

/** The marks that some text can only be read with. `1,5` proves a comma, and `1,500` nothing. */
export function provenMarks(texts: Iterable<string>): DecimalMark[] {
  const marks = new Set<DecimalMark>()
  for (const text of texts) {
    if (!/[.,]/.test(text)) continue
    const [withPoint, withComma] = [readNumber(text, '.'), readNumber(text, ',')]
    if (!withPoint !== !withComma) marks.add(withPoint ? '.' : ',')
  }
  return [...marks]
}
