import { Decimal } from 'decimal.js'
import { type Context, LOAN, type Loan, placesOf, scheduleOf } from './_loan'

/** The yearly rate, compounded, at which the payments are worth what the borrower received. */
function effectiveRate(received: number, payments: number[]): number {
  const worth = (rate: number): number =>
    payments.reduceRight((later, each) => (later + each) / (1 + rate), 0)
  let [low, high] = [0, Math.max(...payments) / received]
  for (let step = 0; step < 100; step++) {
    const middle = (low + high) / 2
    if (worth(middle) > received) low = middle
    else high = middle
  }
  return (1 + low) ** 12 - 1
}

export default {
  name: 'loan_cost',
  description:
    'The monthly payment, the cost of credit and the effective yearly rate of a fixed-rate loan, with its fees.',
  parameters: {
    type: 'object',
    properties: {
      ...LOAN,
      upfront_fee: {
        type: 'number',
        minimum: 0,
        default: 0,
        description: 'All that is paid or held back at the start',
      },
    },
    required: ['amount', 'rate_percent', 'months', 'currency'],
  },
  effects: [],
  async execute(loan: Loan & { upfront_fee: number }, { packageDir }: Context): Promise<object> {
    const received = Decimal.sub(loan.amount, loan.upfront_fee)
    if (received.lte(0)) throw new Error('upfront_fee must be less than amount')
    const places = await placesOf(loan.currency, packageDir)
    const payments = scheduleOf(loan, places).map(({ payment }) => payment)
    const total = Decimal.sum(...payments)
    const rate = effectiveRate(received.toNumber(), payments.map(Number))
    return {
      monthly_payment: payments[0]?.toFixed(places),
      last_payment: payments.at(-1)?.toFixed(places),
      total_of_payments: total.toFixed(places),
      cost_of_credit: total.sub(received).toFixed(places),
      effective_yearly_rate: `${(rate * 100).toFixed(2)}%`,
    }
  },
}
