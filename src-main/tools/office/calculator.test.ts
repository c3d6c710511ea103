import fc from 'fast-check'
import { expect, test } from 'vitest'
import { fileBench } from '../testing/file-bench'
import { calculate } from './calculation/calculate'
import { calculatorTool } from './calculator'

test.each([
  ['0.1+0.2', '0.3'],
  ['-2^2', '-4'],
  ['(-2)^2', '4'],
  ['2^3^2', '512'],
  ['2**-2', '0.25'],
  ['10-2-3', '5'],
  ['8/4/2', '1'],
  ['2 × 3 − 4 ÷ 8', '5.5'],
  ['15% of 80', '12'],
  ['80 * 15%', '12'],
  ['200 + 10%', '220'],
  ['5% + 5%', '0.1'],
  ['(1 + 5%)^2', '1.1025'],
  ['10 % 3', '1'],
  ['10 % -3', '-2'],
  ['-1 mod 3', '2'],
  ['20!', '2432902008176640000'],
  ['2^100', '1267650600228229401496703205376'],
  ['9007199254740993 + 1', '9007199254740994'],
  ['round(2.675, 2)', '2.68'],
  ['round(-2.5)', '-3'],
  ['round(1250, -2)', '1300'],
  ['max(100,200)', '200'],
  ['=SQRT(16)', '4'],
  ['sqrt(2)^2', '2'],
  ['1/3*3', '1'],
  ['sin(pi)', '0'],
  ['sin(30°)', '0.5'],
  ['ln(e)', '1'],
  ['log(1000)', '3'],
  ['log(8, 2)', '3'],
  ['8^(1/3)', '2'],
  ['0 * -1', '0'],
  ['1^1000000', '1'],
])('%s is %s', (expression, result) => {
  expect(calculate(expression).result).toBe(result)
})

test.each(['1/3', 'sqrt(2)', 'pi', '1e2000 + 1', '1000!', 'exp(1)', '3^5000'])(
  '%s says that it is rounded',
  (expression) => {
    expect(calculate(expression).notes).toEqual(['Rounded to 30 significant digits.'])
  },
)

test.each([
  ['1/0', 'Division by zero'],
  ['5 mod 0', 'Division by zero'],
  ['0^-1', 'Division by zero'],
  ['tan(pi/2)', 'Division by zero'],
  ['1,000 + 1', 'no separators'],
  ['1,5', 'no separators'],
  ['sum(1,500, 2)', 'no separators'],
  ['1 000', 'an operator'],
  ['2024-03-01 - 2024-01-01', 'does not know dates'],
  ['9^9^9', 'too large'],
  ['0.1^99999', 'too small'],
  ['1e999999999999', 'too large'],
  ['exp(1e9)', 'too large'],
  ['100000!', 'whole number'],
  ['sin(1e500)', 'at most'],
  ['sqrt(-1)', 'no real result'],
  ['ln(0)', 'above 0'],
  ['(1+2', '")"'],
  ['', 'a number'],
  ['sqrt(1, 2)', 'takes 1 value'],
  ['constructor(1)', 'no function'],
  ['process.exit()', 'not known'],
  ['('.repeat(5000), 'nested'],
])('%s is refused: %s', (expression, why) => {
  expect(() => calculate(expression)).toThrow(why)
})

test('agrees with whole-number arithmetic', () => {
  const big = fc.bigInt({ min: -(10n ** 60n), max: 10n ** 60n })
  fc.assert(
    fc.property(big, big, big, (a, b, c) => {
      expect(calculate(`${a} - ${b} * ${c}`)).toEqual({ result: String(a - b * c), notes: [] })
    }),
    { seed: 1 },
  )
})

test('gives the model the result, and the window a card', async () => {
  expect(await fileBench().run(calculatorTool, { expression: '19.99 * 3' })).toMatchObject({
    text: '59.97',
    details: { type: 'calculation', expression: '19.99 * 3', result: '59.97' },
  })
})
