import { resolve } from 'node:path'
import { scriptTask, submitPlan } from '../src-main/service/testing/task-script'
import { FOREVER } from './model-server/gate'
import { expect, type Loom, test } from './support/loom'
import { calling, DONE, edit, FIX_CART, read, run, together, write } from './support/sample'
import { TaskScreen } from './support/task-screen'
import type { LoomWindow } from './support/window'

const TODOS = ['Find why the total is wrong', 'Fix the discount', 'Run the tests', 'Refuse silly discounts']
const GUARD = "  if (percentOff > 100) throw new RangeError('At most 100% off')\n"
const GUARD_TEST = "test('refuses over 100%', () => assert.throws(() => total(items, 120)))\n"
const TITLES = { laid: 'How the project is laid out', euros: 'Fix the percentage discount' }

const progress = (...items: [number, string][]) =>
  calling('task_tracker', { action: 'update', items: items.map(([id, status]) => ({ id, status })) })

async function open(loom: Loom, colorScheme: 'light' | 'dark'): Promise<LoomWindow> {
  loom.configure('ask', { scripted: { ...loom.model.config('chat'), context_window: 32_768 } })
  loom.env.SHELL = '/bin/bash'
  loom.write('../.bash_profile', 'PS1="shop $ "')
  const window = await loom.launch(loom.workspace)
  await window.page.setViewportSize({ width: 1440, height: 1080 })
  await window.page.emulateMedia({ colorScheme })
  return window
}

async function take(loom: Loom, { page }: LoomWindow, name: string): Promise<void> {
  await page.mouse.move(0, 600)
  await expect(page.locator('body')).not.toContainText(loom.userHome)
  await page.screenshot({ path: resolve(import.meta.dirname, `../docs/${name}.png`), animations: 'disabled' })
}

test('takes the pictures of a review and of files', async ({ loom }) => {
  loom.model.traits.titleReply = ({ messages }) => ({
    text: Object.entries(TITLES).find(([word]) => messages[0]?.text.includes(word))?.[1],
  })
  const window = await open(loom, 'dark')
  const { page } = window
  loom.model.script({ text: 'It adds up a shopping cart.' })
  await window.send('Explain how this project is laid out')
  await window.finished('shopping cart')
  await window.button('New session').click()

  loom.model.script(
    together(
      calling('task_tracker', { action: 'add', items: TODOS.map((text) => ({ text })) }),
      read('src/cart.js'),
    ),
    FIX_CART,
    run('node --test'),
    progress([1, 'completed'], [2, 'completed'], [3, 'completed']),
    {
      text: '`total` took the discount as an amount, but callers pass a **percentage**. Fixed at `src/cart.js:6`.',
    },
  )
  await window.send('A 10% discount takes 10 euros off. Fix it.')
  for (const shown of ['Math.round', 'node --test']) {
    await window.asked(shown)
    await window.button('Approve once').click()
  }
  await window.finished('Fixed at')
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(TITLES.euros)
  for (const title of ['Edited src/cart.js', 'Ran node'])
    await window.card(title).getByRole('button', { expanded: true }).click()

  loom.model.script(
    progress([4, 'in_progress']),
    together(
      edit('src/cart.js', '  const discounted', `${GUARD}  const discounted`),
      edit('test/cart.test.js', "test('adds", `${GUARD_TEST}test('adds`),
    ),
    progress([4, 'completed']),
    { text: 'A discount over 100% is now refused at `src/cart.js:6`, with a test.' },
  )
  await window.send('Guard against silly values too')
  await expect(window.dialog).toContainText('RangeError')
  await expect(window.button('Approve all')).toBeEnabled()
  await take(loom, window, 'screenshot')

  await window.button('Approve all').click()
  await window.finished('with a test')
  await page.emulateMedia({ colorScheme: 'light' })
  await page.setViewportSize({ width: 1600, height: 1000 })
  await page.getByRole('link', { name: 'src/cart.js:6' }).last().click()
  await page.keyboard.press('ControlOrMeta+Shift+E')
  await page.keyboard.press('Control+`')
  await expect(page.locator('.xterm-rows')).toContainText('shop $')
  await page.keyboard.type('node --test --test-reporter=spec | grep ✔\n')
  await expect(page.locator('.xterm-rows')).toContainText('percentage off')
  await take(loom, window, 'screenshot-files')
})

test('takes the picture of a task', async ({ loom }) => {
  scriptTask(loom.model, {
    planner: [
      submitPlan(
        { id: 'discount' },
        { id: 'coupons' },
        { id: 'checkout', depends_on: ['discount', 'coupons'] },
        { id: 'docs', depends_on: ['coupons'] },
        { id: 'release-notes', depends_on: ['checkout', 'docs'] },
      ),
    ],
    discount: [FIX_CART, DONE],
    coupons: [write('src/coupons.js', 'export const COUPONS = { WELCOME: 10 }\n'), DONE],
    docs: [write('docs/coupons.md', '# Coupons\n'), DONE],
    checkout: [
      together(read('src/cart.js'), read('src/coupons.js')),
      write(
        'src/checkout.js',
        "import { total } from './cart.js'\nimport { COUPONS } from './coupons.js'\n\n" +
          'export function checkout(items, code) {\n  return total(items, COUPONS[code] ?? 0)\n}\n',
      ),
      { text: 'An unknown code takes nothing off. Next, a test for that.', hold: FOREVER },
    ],
  })
  const window = await open(loom, 'light')
  const screen = new TaskScreen(window)
  await window.page.setViewportSize({ width: 1280, height: 800 })
  await window.button('New task').click()
  await window.field('Goal').fill('Add coupon codes to the checkout')
  await window.button('Start the task').click()
  await window.button('Run the plan').click()
  await expect(screen.node('docs')).toContainText(/Done|passed/)
  await screen.node('checkout').click()
  await expect(screen.transcript).toContainText('a test for that')
  await take(loom, window, 'screenshot-task')
})
