import { expect, test } from 'vitest'
import { isNumberColumn } from './numbers'

test.each([
  [['1', '-2.5', '1e-7', '']],
  [['1,234.50', '1.234,50', '1 234,5', '1’234']],
  [['$12', '12 €', '-£3', '(4.00)', '15%']],
  [['Price', '1', '2', '3', 'n/a']],
])('%j lines up as numbers', (cells) => expect(isNumberColumn(cells)).toBe(true))

test.each([[[]], [['', ' ']], [['2024-01-31']], [['31.01.2024']], [['12 Main Street']], [['1', 'one']]])(
  '%j lines up as text',
  (cells) => expect(isNumberColumn(cells)).toBe(false),
)
