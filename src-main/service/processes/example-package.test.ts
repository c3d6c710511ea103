import { join } from 'node:path'
import { expect, test } from 'vitest'
import { installedPackage, startRegistry } from '../../processes/dependencies/testing/registry'
import { startLoom } from '../testing/driver'
import { call } from '../testing/fixture'

const source = join(import.meta.dirname, '../../../processes/examples/loan-comparison')
const process = 'loan-comparison'

test('the example package installs with its dependency, passes its test, and works out loans', async () => {
  await startRegistry(installedPackage('decimal.js'))
  const { loom, home, workspace, read, resultsSent } = await startLoom({ mode: 'auto-edit' })
  const { service } = loom
  const review = await service.call('packages.review', { source })
  expect(review).toMatchObject({
    findings: [],
    dependencies: [{ name: 'decimal.js' }],
    tools: [
      { name: 'loan_cost', effects: [], unavailable: null },
      { name: 'loan_schedule', effects: ['writes'], unavailable: null },
    ],
  })
  expect(await service.call('packages.install', { id: review.id })).toMatchObject({ warnings: [] })
  expect((await service.call('trials.run', { process })).results).toMatchObject([{ status: 'passed' }])

  await service.call('processes.use', { workspace, process })
  const loan = { amount: 10_000, rate_percent: 6, months: 36, currency: 'EUR' }
  const cost = (more: object) => ({ name: 'loan_cost', arguments: { ...loan, ...more } })
  await loom.turn([
    cost({}),
    cost({ rate_percent: 0, months: 1, upfront_fee: 100 }),
    { name: 'loan_schedule', arguments: { ...loan, rate_percent: 0, months: 3, currency: 'JPY' } },
    call.read(join(home, 'processes', process, 'assets/checklist.md')),
  ])
  const [plain = '', withFee = '', , checklist] = resultsSent()
  // 1.005 ** 12 is 1.0617, and (10000 / 9900) ** 12 is 1.1282.
  expect(JSON.parse(plain)).toMatchObject({ monthly_payment: '304.22', effective_yearly_rate: '6.17%' })
  expect(JSON.parse(withFee)).toMatchObject({ cost_of_credit: '100.00', effective_yearly_rate: '12.82%' })
  expect(read('schedule.csv')).toBe(
    'month,payment,interest,balance\n1,3333,0,6667\n2,3333,0,3334\n3,3334,0,0\n',
  )
  expect(checklist).toContain('Early repayment')
})
