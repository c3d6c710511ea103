const NAME = 'quarterly-supplier-reconciliation-and-discount-review-for-emea'
const SENTENCE =
  'Compare the discounts that each of our suppliers gave in the last four quarters with their contracts, explain every ' +
  'difference of more than one percent, and recommend which contracts to renew before the end of the year.'
const lines = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => `${line(n + 1)}\n`).join('')
const CODE = lines(60, (n) => `export const rate${n} = ${n} / 100 // ${n % 20 === 2 ? SENTENCE : 'a share'}`)

/** Names and texts as long as people really make them. */
export const LONG = {
  name: NAME,
  sentence: SENTENCE,
  path: `src/billing/reports/${NAME}/${NAME}.js`,
  code: CODE,
  table: `supplier,price,remark\n${lines(30, (n) => `Supplier ${n},${n}.50,${n === 2 ? NAME : 'fine'}`)}`,
  markdown: [
    '## Findings',
    `${SENTENCE} See \`src/cart.js:6\` and [the contract](https://example.invalid/${NAME}).`,
    '1. Read the contracts\n   - **all** of them\n2. Compare',
    `| Supplier | Price |\n| --- | ---: |\n| ${NAME} | 3.50 |`,
    `\`\`\`js\n${CODE.split('\n', 3).join('\n')}\n\`\`\``,
  ].join('\n\n'),
}
