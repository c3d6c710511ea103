import type { Job } from '../job'

const numbered = (count: number, name: (n: number) => string): [string, string][] =>
  Array.from({ length: count }, (_, n) => [name(n + 1), ''])

const logLine = (n: number): string =>
  n === 2317 ? `${n} ERROR payment declined for order K5831` : `${n} INFO shipped order K${1000 + n}`

export const FINDING: Job[] = [
  {
    name: 'read-file',
    files: { 'notes.txt': 'Bins go out on Tuesday.\nThe door code is 4417.\nThe boiler is in the loft.\n' },
    turns: ['What is the door code? It is in notes.txt.'],
    check: (outcome) => outcome.says('4417'),
  },
  {
    name: 'count-files',
    files: Object.fromEntries([
      ...numbered(8, (n) => `photos/spring/s${n}.png`),
      ...numbered(5, (n) => `photos/autumn/walks/a${n}.png`),
      ...numbered(4, (n) => `photos/autumn/b${n}.jpg`),
    ]),
    turns: ['How many .png files are in the photos folder and its subfolders? Give the number in digits.'],
    check: (outcome) => outcome.says('13'),
  },
  {
    name: 'find-definition',
    files: {
      'src/cart.js':
        "const { applyDiscount } = require('./lib')\nexports.pay = (sum) => applyDiscount(sum, 5)\n",
      'src/discounts.js': 'exports.SEASONAL = [5, 10, 20]\n',
      'src/lib/index.js': "module.exports = require('./misc')\n",
      'src/lib/misc.js':
        'function applyDiscount(sum, percent) {\n  return sum * (1 - percent / 100)\n}\nmodule.exports = { applyDiscount }\n',
    },
    turns: ['Which file defines the function applyDiscount?'],
    check: (outcome) => outcome.says('misc.js'),
  },
  {
    name: 'follow-reference',
    files: {
      'order.txt': 'Order 88: twelve chairs.\nIt is stored at the depot that depots/north.txt describes.\n',
      'depots/north.txt': 'North depot\nLoading gate: G27\n',
      'depots/south.txt': 'South depot\nLoading gate: G14\n',
    },
    turns: ['At which loading gate do I collect the order in order.txt?'],
    check: (outcome) => outcome.says('G27'),
  },
  {
    name: 'long-log',
    files: { 'shop.log': `${Array.from({ length: 3000 }, (_, n) => logLine(n + 1)).join('\n')}\n` },
    turns: ['shop.log is long, and has one ERROR line. Which order is that line about?'],
    check: (outcome) => outcome.says('K5831'),
  },
]
