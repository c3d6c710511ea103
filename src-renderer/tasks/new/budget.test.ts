import { expect, test } from 'vitest'
import { readBudget } from './budget'

test('a budget is read as people type it', () => {
  expect(readBudget({ steps: ' ', tokens: '2,000,000', minutes: '90' })).toEqual({
    tokens: 2e6,
    seconds: 5400,
  })
  expect(readBudget({ steps: '1 500', tokens: '20.000', minutes: '' })).toEqual({
    steps: 1500,
    tokens: 20_000,
  })
})

test.each(['0', '-5', '1.5', '2k'])('%s is refused as a number of minutes', (minutes) => {
  expect(() => readBudget({ steps: '', tokens: '', minutes })).toThrow(
    'The budget of minutes is a whole number',
  )
})
