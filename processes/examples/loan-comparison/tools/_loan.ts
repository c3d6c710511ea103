import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { Decimal } from 'decimal.js'

export interface Context {
  workspace: string
  packageDir: string
  signal: AbortSignal
}

export interface Loan {
  amount: number
  rate_percent: number
  months: number
  monthly_fee: number
  currency: string
}

export const LOAN = {
  amount: { type: 'number', exclusiveMinimum: 0, description: 'What is owed at the start' },
  rate_percent: {
    type: 'number',
    minimum: 0,
    maximum: 1000,
    description: 'The nominal yearly rate, such as 6.5',
  },
  months: { type: 'integer', minimum: 1, maximum: 600 },
  monthly_fee: { type: 'number', minimum: 0, default: 0 },
  currency: { type: 'string', pattern: '^[A-Z]{3}$', description: 'Such as EUR' },
}

export interface Month {
  /** With the monthly fee. */
  payment: Decimal
  interest: Decimal
  balance: Decimal
}

export async function placesOf(currency: string, packageDir: string): Promise<number> {
  const text = await readFile(join(packageDir, 'assets', 'currencies.json'), 'utf8')
  return (JSON.parse(text) as { places: Record<string, number> }).places[currency] ?? 2
}

/** Rounds each month, as a lender does. The last payment takes up the difference. */
export function scheduleOf({ amount, rate_percent, months, monthly_fee }: Loan, places: number): Month[] {
  const rate = new Decimal(rate_percent).div(1200)
  const share = rate.isZero() ? Decimal.div(1, months) : rate.div(Decimal.sub(1, rate.add(1).pow(-months)))
  const instalment = share.mul(amount).toDecimalPlaces(places)
  let balance = new Decimal(amount)
  return Array.from({ length: months }, (_, index) => {
    const interest = balance.mul(rate).toDecimalPlaces(places)
    const owed = balance.add(interest)
    const paid = index === months - 1 ? owed : Decimal.min(instalment, owed)
    balance = owed.sub(paid)
    return { payment: paid.add(monthly_fee), interest, balance }
  })
}
