import { resolve } from 'node:path'
import { expect, test } from './support/loom'
import { calling, edit, FIX_CART, read, run } from './support/sample'

const PICTURE = resolve(import.meta.dirname, '../docs/screenshot.png')
const TODOS = [
  'Find why the total is wrong',
  'Fix the discount',
  'Run the tests',
  'Refuse discounts over 100%',
]

const progress = (...items: [number, string][]) =>
  calling('task_tracker', { action: 'update', items: items.map(([id, status]) => ({ id, status })) })

test('takes the picture for the README', async ({ loom }) => {
  loom.configure('ask', { scripted: { ...loom.model.config('chat'), context_window: 32_768 } })
  for (const name of ['cart.js', 'cart.js.map']) loom.write(`dist/${name}`, 'built\n')
  const window = await loom.launch(loom.workspace)
  await window.page.setViewportSize({ width: 1440, height: 1140 })
  await window.page.emulateMedia({ colorScheme: 'dark' })

  loom.model.script({ text: 'It adds up a shopping cart.' })
  await window.send('Explain how this project is laid out')
  await window.finished('shopping cart')
  await window.button('New session').click()

  loom.model.script(
    calling('task_tracker', { action: 'add', items: TODOS.map((text) => ({ text })) }),
    read('src/cart.js'),
    { text: '`total` subtracts the discount as an amount, but callers pass a **percentage**.', ...FIX_CART },
    run('rm -r dist && node --test'),
    progress([1, 'completed'], [2, 'completed'], [3, 'completed'], [4, 'in_progress']),
    {
      text: 'Both tests pass. Next, a discount over 100% should be refused.',
      ...edit(
        'src/cart.js',
        '  const discounted',
        "  if (percentOff > 100) throw new RangeError('At most 100% off')\n  const discounted",
      ),
    },
  )
  await window.send('A 10% discount takes 10 euros off. Fix it, and guard against silly values.')
  for (const shown of ['Math.round', 'node --test']) {
    await window.asked(shown)
    await window.button('Approve once').click()
  }
  await window.asked('RangeError')
  await window.card('Edited src/cart.js').getByRole('button', { expanded: true }).click()
  await window.composer.focus()
  await window.page.mouse.move(0, 600)
  await expect(window.page.locator('body')).not.toContainText(loom.userHome)
  await window.page.screenshot({ path: PICTURE })
})
