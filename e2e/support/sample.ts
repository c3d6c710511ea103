import type { Step } from '../model-server'

export const CART = `export function subtotal(items) {
  return items.reduce((sum, item) => sum + item.price * item.quantity, 0)
}

export function total(items, percentOff = 0) {
  return subtotal(items) - percentOff
}
`

const BUG = '  return subtotal(items) - percentOff'
const FIX = `  const discounted = subtotal(items) * (1 - percentOff / 100)
  return Math.round(discounted * 100) / 100`

export const FIXED_CART = CART.replace(BUG, FIX)

/** A small project with one failing test. */
export const SAMPLE = {
  'package.json': '{ "name": "shop", "type": "module" }\n',
  'notes.txt': 'one\ntwo\nthree\n',
  'src/cart.js': CART,
  'test/cart.test.js': `import assert from 'node:assert/strict'
import { test } from 'node:test'
import { total } from '../src/cart.js'

const items = [{ price: 19.99, quantity: 2 }]

test('adds up the items', () => assert.equal(total(items), 39.98))
test('takes a percentage off', () => assert.equal(total(items, 10), 35.98))
`,
}

export function calling(name: string, args: object): Step {
  return { calls: [{ name, arguments: args }] }
}

export const read = (path: string) => calling('read_file', { path })
export const write = (path: string, content: string) => calling('write_file', { path, content })
export const run = (command: string) => calling('shell_execute', { command })
export const edit = (path: string, from: string, to: string) =>
  calling('edit_file', { path, old_string: from, new_string: to })

/** The calls of these steps, as one. */
export const together = (...steps: Step[]): Step => ({ calls: steps.flatMap(({ calls }) => calls ?? []) })

export const FIX_CART = edit('src/cart.js', BUG, FIX)
export const DONE: Step = { text: 'All done.' }

/** Prints its process id, then runs until it is ended. It also ends once the workspace is gone. */
export const ENDLESS = run(
  `node -e "console.log('pid', process.pid); setInterval(() => fs.existsSync('notes.txt') || process.exit(), 200)"`,
)

export const manyReads = (length: number): Step => ({
  calls: Array.from({ length }, (_, n) => ({
    name: 'read_file',
    arguments: { path: 'notes.txt', limit: n + 3 },
  })),
})
