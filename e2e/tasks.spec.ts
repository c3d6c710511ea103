import { join } from 'node:path'
import { parse } from 'yaml'
import { scriptTask, submitPlan, submitVerdict } from '../src-main/service/testing/task-script'
import { FOREVER, gate } from './model-server/gate'
import { expect, test } from './support/loom'
import { CART, calling, DONE, FIX_CART, FIXED_CART, run, write } from './support/sample'
import { TaskScreen } from './support/task-screen'

const GOAL = 'Fix the discount, and document it'
const SERVE = calling('shell_execute', { command: 'node -e "setTimeout(() => {}, 60000)"', background: true })
const ANSWER = 'See [src/cart.js](https://example.invalid) and __init__.py, in src/**/a/** and **all** else.'

test('a task is planned, edited, steered, verified, reported and partly undone', async ({ loom }) => {
  const [planning, fixing] = [gate(), gate()]
  const script = scriptTask(loom.model, {
    planner: [
      { ...submitPlan({ id: 'everything' }), text: 'Looking at the cart.', hold: planning.held },
      submitPlan(
        { id: 'fix', verification_tier: 2 },
        { id: 'prices', expected_files: ['prices.json'] },
        { id: 'needless', depends_on: ['fix'] },
      ),
    ],
    discount: [{ ...FIX_CART, text: 'Found the bug.', hold: fixing.held }, DONE],
    prices: [run('node -p 3'), DONE, write('prices.json', '{ "tea": 3 }\n'), DONE],
    docs: [write('docs/discount.md', 'Ten percent off.\n'), { text: ANSWER }],
    verifier: ({ messages }) =>
      messages[0]?.text.includes('discount.md')
        ? { error: { status: 400, message: 'No verdict today.' } }
        : submitVerdict(true, 0.95, 'It takes a percentage.'),
  })
  const window = await loom.open()
  const { page } = window
  const screen = new TaskScreen(window)
  await window.resize(1280, 800)

  await window.button('New task').click()
  await window.field('Goal').fill(GOAL)
  await page.reload()
  await expect(window.field('Goal')).toHaveValue(GOAL)
  await window.button('Start the task').click()
  await expect(screen.transcript).toContainText('Looking at the cart.')
  await expect(window.field('Steer the task')).toBeFocused()
  planning.open()
  await expect(screen.status).toBeFocused()

  await window.field('What another plan should do differently').fill('Split it up')
  await window.button('Plan again').click()
  await screen.node('needless').click()
  expect(script.of('planner')[1]?.messages[0]?.text).toContain('Split it up')
  await window.button('Remove').click()
  await window.button('Add a subtask').click()
  await expect(screen.review).toContainText('has no description')
  await expect(window.button('Run my plan')).toBeDisabled()
  await window.field('Id').fill('docs')
  await window.field('Description').fill('Explain it for shoppers.')
  await window.field('Acceptance criteria').fill('It has an example.')
  await window.field('Expected files').fill('docs/discount.md')
  await window.radio('A model').click()
  await page.getByRole('checkbox', { name: 'fix' }).check()
  await screen.node('docs').press('Home')
  await window.field('Id').fill('discount')
  await page.getByRole('checkbox', { name: 'docs' }).check()
  await expect(screen.review).toContainText('cycle: discount → docs → discount')
  await page.getByRole('checkbox', { name: 'docs' }).uncheck()
  await page.reload()
  await expect(window.button('Run my plan')).toBeEnabled()
  await page.keyboard.press('ControlOrMeta+Enter')

  await window.asked('Subtask prices')
  await expect(screen.subtask.getByRole('heading', { level: 2 })).toHaveText('prices')
  await expect(screen.node('prices')).toContainText('Needs you')
  await expect(screen.list).toContainText('Needs you')
  await screen.node('discount').click()
  await expect(screen.transcript).toContainText('Found the bug.')
  await page.keyboard.press('ControlOrMeta+l')
  await expect(window.field('Steer the task')).toBeFocused()
  await window.button('Pause').click()
  await expect(screen.status).toContainText(/Needs you.*Paused/)
  await window.button('Resume').click()
  await window.dialog.getByRole('button', { name: /^Approve/ }).click()
  await expect(screen.node('prices')).toContainText('Checks passed')

  await window.button('Pause').click()
  await expect(screen.status).toContainText('Paused')
  await window.field('Steer the task').fill('Round to cents')
  await window.field('Steer the task').press('Enter')
  await expect(page.getByRole('list', { name: 'What you said' })).toContainText('Round to cents')
  fixing.open()
  await expect(screen.transcript).toContainText('Edited src/cart.js')
  expect(script.of('discount')).toHaveLength(1)
  await window.button('Resume').click()

  await expect(screen.report).toContainText('3 of 3 subtasks done, 1 of them unverified')
  await expect(screen.list).toContainText('Done, 1 unverified')
  await expect(screen.report).toContainText(ANSWER.replace('**all**', 'all'))
  await expect(screen.report.getByRole('heading', { name: 'Files' })).toHaveCount(1)
  expect(JSON.stringify(script.of('discount')[1]?.messages)).toContain('Round to cents')
  expect(script.of('docs')[0]?.messages[0]?.text).toMatch(/Explain it for shoppers\.[^]*It has an example\./)
  expect(script.of('needless')).toEqual([])

  await window.radio('Plan').click()
  await screen.node('prices').click()
  await expect(screen.attempt(1)).toContainText('A file is missing')
  await expect(screen.attempt(2)).toContainText('Checks passed')
  await screen.node('docs').click()
  await expect(screen.node('docs')).toContainText('Unverified')
  await expect(screen.attempt(1)).toContainText(
    'Tier 2 attempted · tier 1 completed · skipped · confidence 0.5',
  )
  await expect(screen.subtask).not.toContainText('Verified')
  await screen.node('docs').press('ArrowUp')
  await expect(screen.attempt(1)).toContainText('Verified by a model')
  await window.button('Transcript of verifier').click()
  await expect(screen.transcript).toContainText('It takes a percentage.')

  expect(loom.read('src/cart.js')).toBe(FIXED_CART)
  await window.radio('Diffs').click()
  await window.button('Undo subtask…').click()
  await window.dialog.getByRole('button', { name: /^Undo/ }).click()
  await expect.poll(() => loom.read('src/cart.js')).toBe(CART)
  await expect(window.dialog).toBeHidden()
  await expect(screen.node('discount')).toContainText('Undone')
  expect(loom.read('prices.json')).not.toBeNull()
  await window.radio('Report').click()
  await expect(screen.report.getByRole('list', { name: 'Files' })).toHaveText(/^prices.json.*discount.md\w+$/)
  await window.radio('Log').click()
  await expect(page.getByRole('list', { name: 'Log' })).toContainText('prices failed (missing_file)')
  await window.radio('Report').click()
  await window.button('docs/discount.md').click()
  await expect(window.dialog).toContainText('Ten percent off.')
})

test('a task from a terminal is followed, cancelled, resumed here, and calls the user back', async ({
  loom,
}) => {
  const [first, again] = [gate(), gate()]
  const script = scriptTask(loom.model, {
    planner: [submitPlan({ id: 'look' }, { id: 'tidy', depends_on: ['look'], verification_tier: 2 })],
    verifier: [submitVerdict(true, 0.4)],
    look: [{ ...DONE, hold: first.held }],
    tidy: [{ hold: FOREVER }, { ...SERVE, hold: again.held }, DONE],
  })
  const window = await loom.open()
  const screen = new TaskScreen(window)
  loom.cli(['run', '--json', '--workspace', loom.workspace, 'Tidy up'])
  await expect.poll(() => script.of('look').length).toBe(1)
  await window.refocus()
  await screen.list.getByRole('button', { name: /^Tidy up/ }).click()
  await expect(screen.status).toContainText('Running elsewhere')
  first.open()
  await expect(screen.node('tidy')).toContainText('Running')
  await expect.poll(() => script.of('tidy').length).toBe(1)
  await window.button('Cancel').click()
  await expect(screen.report).toContainText('The task was interrupted')
  await expect(screen.status).toBeFocused()
  await window.button('Resume').click()
  await expect(screen.node('tidy')).toContainText('Running')
  await expect(screen.status).toBeFocused()

  await window.button('New session').click()
  again.open()
  const toast = window.page.getByRole('status').filter({ hasText: 'Task: needs you' })
  await expect(toast).toBeVisible()
  await toast.getByRole('button', { name: 'Open' }).click()
  await window.asked('setTimeout')
  await expect(toast).toBeHidden()
  await window.dialog.getByRole('button', { name: /^Approve/ }).click()
  await window.button('Review its changes').click()
  await expect(window.dialog).toContainText('Review the changes of subtask tidy')
  await window.button('Close').click()
  const job = window.page.getByText('1 background command is running')
  await expect(job).toBeVisible()
  await window.button('Accept').click()
  await expect(screen.status).toContainText('Done, 1 unverified')
  await expect(job).toBeHidden()
  expect(script.of('look')).toHaveLength(1)

  await window.saveTo(join(loom.workspace, 'saved'))
  await window.choose(window.button('Actions for this task'), 'Export')
  const id = await window.page.evaluate<string>('loom.recall().then(({ place }) => place.taskId)')
  await expect.poll(() => parse(loom.read(`saved/task-${id}.yaml`) ?? '')?.goal).toBe('Tidy up')
  await window.choose(window.button('Actions for this task'), 'Delete')
  await window.button('Delete').click()
  await expect(window.composer).toBeVisible()
  await expect(screen.list).toBeHidden()
})
