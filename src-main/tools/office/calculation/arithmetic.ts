import { Decimal } from 'decimal.js'
import { counted } from '@shared/words'
import { refusal } from '../../refusal'

const EXACT_DIGITS = 1000
const MAX_EXPONENT = 9999
const MAX_FACTORIAL = 3000
const MAX_ANGLE = 1e15
/** Nearer to 0 than this, a sine or cosine is only the error in the digits of pi. */
const NOISE = 1e-45

export const Num = Decimal.clone({
  precision: EXACT_DIGITS,
  toExpNeg: -20,
  toExpPos: EXACT_DIGITS,
  modulo: Decimal.ROUND_FLOOR,
})
/** For results that never end, such as roots and logarithms. */
const Rough = Num.clone({ precision: 60 })
const PI = Rough.acos(-1)

type Operation = (...values: Decimal[]) => Decimal
interface Definition {
  least: number
  most: number
  apply: Operation
}

const taking = (least: number, most: number, apply: Operation): Definition => ({ least, most, apply })
const one = (apply: Operation): Definition => taking(1, 1, apply)
const two = (apply: Operation): Definition => taking(2, 2, apply)
const many = (apply: Operation): Definition => taking(1, Infinity, apply)

export const CONSTANTS = new Map([
  ['pi', PI],
  ['π', PI],
  ['e', Rough.exp(1)],
  ['tau', PI.times(2)],
])

const OPERATORS = new Map<string, Definition>([
  ['+', two((a, b) => a.plus(b))],
  ['-', two((a, b) => a.minus(b))],
  ['*', two((a, b) => a.times(b))],
  ['/', two((a, b) => a.div(divisor(b)))],
])

const FUNCTIONS = new Map<string, Definition>([
  ['pow', two((base, exponent) => power(base, exponent))],
  ['mod', two((a, b) => a.mod(divisor(b)))],
  ['sqrt', one((x) => Rough.sqrt(x))],
  ['cbrt', one((x) => Rough.cbrt(x))],
  ['abs', one((x) => x.abs())],
  ['floor', one((x) => x.floor())],
  ['ceil', one((x) => x.ceil())],
  ['trunc', one((x) => x.trunc())],
  [
    'round',
    taking(1, 2, (x, places = new Num(0)) =>
      x.toNearest(Num.pow(10, -whole(places, -100, 100)), Num.ROUND_HALF_UP),
    ),
  ],
  ['min', many((...values) => Num.min(...values))],
  ['max', many((...values) => Num.max(...values))],
  ['sum', many((...values) => Num.sum(...values))],
  ['avg', many((...values) => Num.sum(...values).div(values.length))],
  ['factorial', one(factorial)],
  ['exp', one((x) => power(Rough.exp(1), x, Rough))],
  ['ln', one((x) => Rough.ln(positive(x)))],
  ['log', taking(1, 2, (x, base = new Num(10)) => Rough.log(positive(x), base))],
  ['log10', one((x) => Rough.log10(positive(x)))],
  ['log2', one((x) => Rough.log2(positive(x)))],
  ['sin', one((x) => circular('sin', x))],
  ['cos', one((x) => circular('cos', x))],
  ['tan', one((x) => circular('sin', x).div(divisor(circular('cos', x))))],
  ['asin', one((x) => Rough.asin(x))],
  ['acos', one((x) => Rough.acos(x))],
  ['atan', one((x) => Rough.atan(x))],
  ['radians', one((x) => PI.times(x).div(180))],
  ['degrees', one((x) => Rough.mul(x, 180).div(PI))],
])

/** Works out each step, and remembers whether any had to round. */
export class Arithmetic {
  rounded = false

  apply(name: string, ...values: Decimal[]): Decimal {
    const definition = OPERATORS.get(name) ?? FUNCTIONS.get(name)
    if (!definition)
      throw refusal(`There is no function "${name}". Use: ${[...FUNCTIONS.keys()].join(', ')}.`)
    const { least, most, apply } = definition
    if (values.length < least || values.length > most) {
      throw refusal(
        `${name} takes ${least === most ? '' : `${least} to `}${counted(most, 'value')}, not ${values.length}.`,
      )
    }
    const result = apply(...values)
    if (result.isNaN())
      throw refusal(
        `${name}(${values.map((value) => value.toSD(10).toString()).join(', ')}) has no real result.`,
      )
    // A sum that has lost a far smaller part may end in zeros, and so look exact.
    const isSum = ['+', '-', 'sum', 'avg'].includes(name)
    this.rounded ||=
      isSum && values.some((value) => !value.isZero() && result.e - value.e + value.sd() > EXACT_DIGITS)
    return this.checked(result)
  }

  checked(value: Decimal): Decimal {
    if (!value.isFinite() || Math.abs(value.e) > MAX_EXPONENT) throw outOfRange()
    // Rounding may leave zeros at the end, so a result that nearly fills its digits counts too.
    this.rounded ||= value.sd() > (value.constructor === Rough ? Rough : Num).precision - 8
    return new Num(value)
  }
}

function outOfRange(): Error {
  return refusal(`A number is too large or too small. The range is 1e-${MAX_EXPONENT} to 1e${MAX_EXPONENT}.`)
}

function divisor(value: Decimal): Decimal {
  if (value.isZero()) throw refusal('Division by zero.')
  return value
}

function positive(value: Decimal): Decimal {
  if (value.lte(0)) throw refusal('A logarithm needs a number above 0.')
  return value
}

function whole(value: Decimal, least: number, most: number): number {
  if (value.isInteger() && value.gte(least) && value.lte(most)) return value.toNumber()
  throw refusal(`A whole number from ${least} to ${most} is needed.`)
}

function power(base: Decimal, exponent: Decimal, Kind = exponent.isInteger() ? Num : Rough): Decimal {
  if (base.isZero()) return Num.pow(exponent.isNeg() ? divisor(base) : base, exponent)
  // The size is known before the work, so 9^9^9 costs nothing.
  if (
    Rough.log10(base.abs())
      .times(exponent)
      .abs()
      .gt(MAX_EXPONENT + 1) ||
    exponent.abs().gt(Number.MAX_SAFE_INTEGER)
  )
    throw outOfRange()
  return Kind.pow(base.toSD(Kind.precision), exponent)
}

function factorial(value: Decimal): Decimal {
  let product = 1n
  for (let factor = whole(value, 0, MAX_FACTORIAL); factor > 1; factor--) product *= BigInt(factor)
  return new Num(product.toString()).toSD(EXACT_DIGITS)
}

function circular(name: 'sin' | 'cos', angle: Decimal): Decimal {
  if (angle.abs().gt(MAX_ANGLE)) throw refusal(`An angle may be ${MAX_ANGLE.toExponential()} at most.`)
  const result = Rough[name](angle.toSD(Rough.precision))
  return result.abs().lt(NOISE) && angle.abs().gt(1) ? new Rough(0) : result
}
