import { join } from 'node:path'
import { stringify } from 'yaml'
import { scriptTask, submitPlan, submitVerdict } from '../src-main/service/testing/task-script'
import { inspect } from './support/inspector'
import { LONG } from './support/long'
import { expect, test } from './support/loom'
import { DONE, run, write } from './support/sample'
import { TaskScreen } from './support/task-screen'

const PROCESS = {
  name: 'vendor-review',
  persona: 'You are a careful buyer.',
  phases: [
    { id: 'quotes', deliverables: [`quotes.csv — ${LONG.sentence}`] },
    { id: 'decision', depends_on: ['quotes'], is_synthesis: true, deliverables: ['decision.md'] },
  ],
}
const WORDY = LONG.name.slice(0, 40)

test('each screen of a task is accessible and fits', async ({ loom }) => {
  scriptTask(loom.model, {
    planner: [
      submitPlan(
        { id: 'quotes', description: LONG.sentence, verification_tier: 2 },
        { id: WORDY },
        { id: 'decision', depends_on: ['quotes', WORDY] },
      ),
    ],
    quotes: [write('quotes.csv', LONG.table), run('node -p 3'), { text: LONG.sentence }],
    [WORDY]: [write(LONG.path, LONG.code), DONE],
    decision: [write('decision.md', LONG.markdown), DONE],
    verifier: [submitVerdict(true, 0.95, LONG.sentence)],
  })
  loom.write(join(loom.home, 'processes/vendor-review.yaml'), stringify(PROCESS))
  loom.configure()
  loom.reconfigure({ process: { default: PROCESS.name } })
  const window = await loom.launch(loom.workspace)
  const { page } = window
  const screen = new TaskScreen(window)

  await window.button('New task').click()
  await window.field('Goal').fill(LONG.sentence)
  await page.getByText('Check command and budget').click()
  await inspect(page, 'task-new')
  await window.button('Start the task').click()
  await expect(screen.review).toBeVisible()
  await inspect(page, 'task-plan-review')
  await page.getByRole('button', { name: /^Run / }).click()
  await window.asked('node -p 3')
  await expect(screen.node(WORDY)).toContainText(/Done|passed/)
  await inspect(page, 'task-asking')
  await window.dialog.getByRole('button', { name: /^Approve/ }).click()
  await expect(screen.report).toBeVisible()
  await inspect(page, 'task-report')
  for (const part of ['Deliverables', 'Plan', 'Changes', 'Log', 'Archive']) {
    await window.radio(part).click()
    await inspect(page, `task-${part.toLowerCase()}`)
  }
  await window.choose(window.button('Actions for this task'), 'Audit')
  await expect(window.dialog).toContainText('node -p 3')
  await inspect(page, 'audit')
})
