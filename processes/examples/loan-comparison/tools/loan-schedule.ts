import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { type Context, LOAN, type Loan, placesOf, scheduleOf } from './_loan'

export default {
  name: 'loan_schedule',
  description: 'Write the payments of a fixed-rate loan, month by month, to schedule.csv in the workspace.',
  parameters: {
    type: 'object',
    properties: LOAN,
    required: ['amount', 'rate_percent', 'months', 'currency'],
  },
  effects: ['writes'],
  async execute(loan: Loan, { workspace, packageDir, signal }: Context): Promise<string> {
    const places = await placesOf(loan.currency, packageDir)
    const rows = scheduleOf(loan, places).map(({ payment, interest, balance }, index) =>
      [index + 1, ...[payment, interest, balance].map((each) => each.toFixed(places))].join(),
    )
    const text = ['month,payment,interest,balance', ...rows, ''].join('\n')
    await writeFile(join(workspace, 'schedule.csv'), text, { signal })
    return `Wrote ${rows.length} payments to schedule.csv.`
  },
}
