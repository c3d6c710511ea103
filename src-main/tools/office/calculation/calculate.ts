import type { Decimal } from 'decimal.js'
import { refusal } from '../../refusal'
import { Arithmetic, CONSTANTS, Num } from './arithmetic'

const SHOWN_DIGITS = 30
const MAX_DEPTH = 200
const TOKEN = /(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|[a-zπ][a-z\d]*|\*\*|\S/g
const SPELLINGS = new Map([
  ['**', '^'],
  ['×', '*'],
  ['·', '*'],
  ['÷', '/'],
  ['−', '-'],
  ['–', '-'],
])
const NO_COMMAS =
  'Write numbers with a decimal point and no separators: 1000.5, not 1,000.5 or 1000,5. Put a space after a comma between values.'
const NO_DATES = 'The calculator does not know dates. For a subtraction, put spaces around each minus.'

export interface Calculation {
  result: string
  notes: string[]
}

/** `isPercent` marks a bare percentage, which `+` and `-` take of the amount before it. */
interface Term {
  value: Decimal
  isPercent?: boolean
}

export function calculate(expression: string): Calculation {
  const text = expression.toLowerCase().replace(/^\s*=|=\s*$/g, '')
  // max(100,200) is two values, but max(1,000) and max(1,500, 2) are not what they seem.
  if (/\d,0\d/.test(text) || (/\d,\d{3}(?!\d)/.test(text) && /,\s/.test(text))) throw refusal(NO_COMMAS)
  if (/(?<![\d.])(?:19|20)\d\d-[01]\d-[0-3]\d(?![\d.])/.test(text)) throw refusal(NO_DATES)
  const arithmetic = new Arithmetic()
  // `10 % -3` is a remainder, and `10% - 3` is not.
  const parser = new Parser(text.replace(/\s%\s+(?=-\S)/g, ' mod '), arithmetic)
  const value = parser.all()
  if (!arithmetic.rounded) return { result: value.toString(), notes: [...parser.notes] }
  const shown = value.toSD(SHOWN_DIGITS)
  return {
    result: shown.e >= SHOWN_DIGITS ? shown.toExponential() : shown.toString(),
    notes: [`Rounded to ${SHOWN_DIGITS} significant digits.`, ...parser.notes],
  }
}

/** One method for each level of precedence, the loosest first. */
class Parser {
  readonly notes = new Set<string>()
  private readonly tokens: string[]
  private readonly arithmetic: Arithmetic
  private index = 0
  private depth = 0

  constructor(text: string, arithmetic: Arithmetic) {
    this.tokens = (text.match(TOKEN) ?? []).map((token) => SPELLINGS.get(token) ?? token)
    this.arithmetic = arithmetic
  }

  all(): Decimal {
    const value = this.sum()
    if (this.index < this.tokens.length) throw this.unexpected('an operator')
    return value
  }

  private sum(): Decimal {
    let { value, isPercent } = this.product()
    for (let operator = this.take('+', '-'); operator; operator = this.take('+', '-')) {
      const right = this.product()
      const isShare = right.isPercent && !isPercent
      if (isShare) this.notes.add('A percentage that is added or taken away is one of the amount before it.')
      value = this.arithmetic.apply(
        operator,
        value,
        isShare ? this.arithmetic.apply('*', value, right.value) : right.value,
      )
      isPercent &&= right.isPercent
    }
    return value
  }

  private product(): Term {
    let term = this.signed()
    for (;;) {
      const operator = this.take('*', '/', '%', 'mod', 'of')
      if (!operator) return term
      const name = operator === '%' ? 'mod' : operator === 'of' ? '*' : operator
      term = { value: this.arithmetic.apply(name, term.value, this.signed().value) }
    }
  }

  /** A power binds tighter than a sign, and from the right: -2^2 is -4, and 2^3^2 is 512. */
  private signed(): Term {
    if (++this.depth > MAX_DEPTH)
      throw refusal(`The expression is nested over ${MAX_DEPTH} deep. Work it out in parts.`)
    const sign = this.take('+', '-')
    let term = sign ? this.signed() : this.suffixed()
    if (sign === '-') term = { ...term, value: term.value.neg() }
    if (!sign && this.take('^'))
      term = { value: this.arithmetic.apply('pow', term.value, this.signed().value) }
    this.depth--
    return term
  }

  private suffixed(): Term {
    const value = this.operand()
    if (this.take('!')) return { value: this.arithmetic.apply('factorial', value) }
    if (this.take('°', 'deg')) return { value: this.arithmetic.apply('radians', value) }
    // Before a value, % is the remainder.
    const isRemainder = /^(?!of$|mod$)[\w.(π]/.test(this.tokens[this.index + 1] ?? '')
    return !isRemainder && this.take('%') ? { value: value.div(100), isPercent: true } : { value }
  }

  private operand(): Decimal {
    if (this.take('(')) return this.closed(this.sum())
    const token = this.tokens[this.index] ?? ''
    if (!/^(\.?\d|[a-zπ])/.test(token)) throw this.unexpected('a number')
    this.index++
    // Far enough out, an exponent would turn the number into 0 without a word.
    if (/^[\d.]/.test(token))
      return this.arithmetic.checked(new Num(/e-\d{9}/.test(token) ? Infinity : token))
    if (this.take('(')) {
      const values = [this.sum()]
      while (this.take(',')) values.push(this.sum())
      return this.arithmetic.apply(token, ...this.closed(values))
    }
    const constant = CONSTANTS.get(token)
    if (!constant)
      throw refusal(`"${token}" is not known. Use numbers, pi, e, and functions such as sqrt(2).`)
    return this.arithmetic.checked(constant)
  }

  private closed<Inner>(inner: Inner): Inner {
    if (!this.take(')')) throw this.unexpected('an operator or ")"')
    return inner
  }

  private take(...wanted: string[]): string | undefined {
    return wanted.includes(this.tokens[this.index] ?? '') ? this.tokens[this.index++] : undefined
  }

  private unexpected(wanted: string): Error {
    const token = this.tokens[this.index]
    if (token === ',') return refusal(NO_COMMAS)
    const before = this.tokens.slice(Math.max(0, this.index - 3), this.index).join(' ')
    return refusal(
      `Expected ${wanted} ${before ? `after "${before}"` : 'at the start'}, but found ${token ? `"${token}"` : 'the end'}.`,
    )
  }
}
