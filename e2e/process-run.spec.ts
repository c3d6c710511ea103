import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { stringify } from 'yaml'
import { scriptTask, submitPlan } from '../src-main/service/testing/task-script'
import { withDocument } from '../src-main/tools/documents/open-document'
import { gate } from './model-server/gate'
import { expect, type Loom, test } from './support/loom'
import { calling, DONE, write } from './support/sample'
import { TaskScreen } from './support/task-screen'

const PROCESS = {
  name: 'vendor-review',
  description: 'Compare suppliers and recommend one',
  persona: 'You are a careful buyer.',
  phase_mode: 'strict',
  phases: [
    { id: 'quotes', is_critical_path: true, deliverables: ['quotes.csv — one row a supplier'] },
    { id: 'decision', depends_on: ['quotes'], is_synthesis: true, deliverables: ['decision.md'] },
  ],
  verification: { rules: [{ name: 'no-guesses', type: 'regex', check: 'probably', target: 'deliverables' }] },
}
const PLAN = submitPlan({ id: 'quotes' }, { id: 'decision', depends_on: ['quotes'] })
const QUOTES = 'supplier,price\nSwift,4.20\n"Быстро, Ltd",3.90\n'
const DECISION = [
  '# Choose Быстро',
  'It is **probably** the cheapest. Ελληνικά too. <script>document.write("ran")</script>',
  '1. Sign\n   - by Friday\n2. Ship',
  '```js\nconst total = price * parcels\n```',
  '## Rates',
  [
    '| Zone | Price |',
    '| --- | --- |',
    ...Array.from({ length: 50 }, (_, at) => `| Zone ${at + 1} | ${at}.50 |`),
  ].join('\n'),
].join('\n\n')

function addProcess(loom: Loom): string {
  const file = join(loom.home, 'processes', 'vendor-review.yaml')
  loom.write(file, stringify(PROCESS))
  return file
}

/** Once it is saved, the text of each page as Loom's own reader gives it. */
async function pagesOf(file: string, kind: 'pdf' | 'office'): Promise<string[]> {
  await expect.poll(() => existsSync(file) && readFileSync(file).length).toBeGreaterThan(0)
  return withDocument(readFileSync(file), kind, async (content) => {
    const pages: string[] = []
    for (let number = 1; number <= content.count; number++)
      pages.push((await content.section(number, {})).lines.map(({ text }) => text).join('\n'))
    return pages
  })
}

test('a process is chosen, outlasts a restart, runs, and its deliverables are read and exported', async ({
  loom,
}) => {
  const [greeting, deciding] = [gate(), gate()]
  const script = scriptTask(loom.model, {
    conversation: [{ text: 'Done.', hold: greeting.held }],
    planner: [PLAN],
    quotes: [write('quotes.csv', QUOTES), DONE],
    decision: [
      { ...calling('read_file', { path: 'decision.md' }), hold: deciding.held },
      write('decision.md', DECISION),
      DONE,
    ],
  })
  addProcess(loom)
  loom.write('decision.md', 'Last year’s choice.\n')
  const first = await loom.open()

  await first.composer.fill('/pro')
  await expect(first.page.getByRole('listbox', { name: 'Commands' })).toContainText('/process run GOAL')
  await first.send('/process run Pick a courier')
  await expect(first.page.getByRole('alert')).toContainText('No process is active')
  await expect(first.composer).toHaveValue('/process run Pick a courier')
  await first.send('/process list')
  await expect(first.page.getByRole('region', { name: 'Processes' })).toContainText('Compare suppliers')
  await first.page.keyboard.press('ControlOrMeta+Shift+P')
  await first.page.keyboard.type('run goal')
  await expect(first.dialog.getByRole('option', { selected: true })).toContainText('/process run GOAL')
  await first.page.keyboard.press('Enter')
  await first.page.keyboard.type('Pick one\n')
  await expect(first.dialog.getByRole('alert')).toContainText('No process is active')
  await expect(first.dialog.getByRole('combobox')).toHaveValue('/process run Pick one')
  await first.dialog.getByRole('combobox').fill('use vendor')
  await expect(first.dialog.getByRole('option', { selected: true })).toContainText('Use vendor-review')
  await first.page.keyboard.press('Enter')
  await expect(first.button('Process: vendor-review')).toBeVisible()
  await expect(first.composer).toBeFocused()
  await first.send('Hello')
  await expect(first.conversation).toContainText('Done.')
  await first.send('/process')
  await expect(first.page.getByRole('region', { name: 'Active process' })).toContainText(
    'Chosen for this folder',
  )
  await first.page.keyboard.press('Escape')
  await expect(first.page.getByRole('region', { name: 'Active process' })).toBeHidden()
  await expect(first.button('Stop')).toBeVisible()
  greeting.open()
  await first.finished('Done.')
  expect(script.of('conversation').map(({ messages }) => messages.length)).toEqual([1])
  expect(script.of('conversation')[0]?.system).toContain('You are a careful buyer.')
  await first.app.close()

  const window = await loom.launch(loom.workspace)
  const { page } = window
  const screen = new TaskScreen(window)
  await window.finished('Done.')
  await window.button('New session').click()
  await expect(window.button('Process: vendor-review')).toBeVisible()
  await window.send('/process run Pick a courier')
  await expect(window.dialog).toContainText('Pick a courier')
  await window.dialog.getByRole('button', { name: /^Start/ }).click()
  await expect(window.dialog).toContainText('decision.md')
  await window.button("Don't start").click()
  await window.button('Resume').click()
  await window.button('Replace').click()

  const preview = page.getByRole('region', { name: 'Preview' })
  const items = page.getByRole('list', { name: 'Deliverables' }).getByRole('button')
  await page
    .getByRole('group', { name: 'Written deliverables' })
    .getByRole('button', { name: 'quotes.csv' })
    .click()
  await expect(preview.getByRole('cell', { name: 'Быстро, Ltd' })).toBeVisible()
  await expect(items).toHaveText([/one row a supplier.*Written/, /From before this run/])
  await items.last().click()
  await expect(preview).toContainText('Last year’s choice.')
  deciding.open()
  await expect(preview.getByRole('heading', { name: 'Choose Быстро' })).toBeVisible()
  await expect(screen.status).toContainText('2 of 2 done')
  await expect(screen.list).toContainText('vendor-review')

  await window.saveTo(loom.userHome)
  await window.button('Export as Word').click()
  const [word] = await pagesOf(join(loom.userHome, 'decision.docx'), 'office')
  expect(word).toContain('# Choose Быстро')
  expect(word).toContain('| Zone 50 | 49.50 |')
  await window.button('Export as PDF').click()
  const [front, next] = await pagesOf(join(loom.userHome, 'decision.pdf'), 'pdf')
  for (const text of ['Choose Быстро', 'Ελληνικά', '<script>', '2. Ship', 'const total = price * parcels'])
    expect(front).toContain(text)
  expect(next).toMatch(/^Zone\W+Price\n[^]*Zone 50\W+49\.50/)
  expect([loom.read('decision.docx'), loom.read('decision.pdf')]).toEqual([null, null])

  await window.radio('Plan').click()
  await screen.node('decision').click()
  await expect(screen.subtask).toContainText('Synthesis')
  await expect(screen.subtask.getByRole('list', { name: 'Warnings' })).toContainText('no-guesses')
  await window.radio('Changes').click()
  await window.button('Undo task…').click()
  await window.dialog.getByRole('button', { name: /^Undo/ }).click()
  await window.radio('Deliverables').click()
  await expect(items).toHaveText([/Not there/, /From before this run/])
})

test('in a browser, a task has a process of its own, and the badge shows warnings and a broken one', async ({
  loom,
}) => {
  scriptTask(loom.model, {
    planner: [PLAN],
    quotes: [write('quotes.csv', QUOTES), DONE],
    decision: [write('decision.md', DECISION), DONE],
  })
  const file = addProcess(loom)
  loom.configure('auto')
  const window = await loom.browse((await loom.serve(['--port', '0', '-w', loom.workspace])).url)
  const { page } = window
  const screen = new TaskScreen(window)

  await window.button('Commands').click()
  await expect(window.dialog.getByRole('option', { name: /^Use vendor-review/ })).toBeAttached()
  await window.dialog.getByRole('option', { name: 'New task' }).click()
  await window.field('Goal').fill('Pick a courier')
  await window.button('Process: none').click()
  await page.getByRole('menuitemradio', { name: /^vendor-review/ }).click()
  await window.button('Start the task').click()
  await expect(page.getByText('The process is strict')).toBeVisible()
  await expect(window.button('Remove')).toBeHidden()
  await window.field('Description').fill('Ask three couriers.')
  await window.button('Run my plan').click()
  await expect(screen.report).toBeVisible()

  await window.radio('Deliverables').click()
  // The system's print dialog would wait for a person.
  await page.evaluate(() =>
    document.addEventListener(
      'load',
      ({ target }) => {
        if (!(target instanceof HTMLIFrameElement && target.contentWindow)) return
        target.contentWindow.print = () =>
          (document.title = `Printing ${target.contentDocument?.querySelector('h1')?.textContent}`)
      },
      true,
    ),
  )
  await window.button('Export as PDF').click()
  await expect(page).toHaveTitle('Printing Choose Быстро')

  await window.button('New session').click()
  await expect(window.button('Process: none')).toBeVisible()
  loom.reconfigure({ process: { default: 'vendor-review' } })
  await window.refocus()
  await expect(window.button('Process: vendor-review')).toBeVisible()
  loom.write(file, stringify({ ...PROCESS, personna: '', tools: { excluded: ['teleport'] } }))
  await window.refocus()
  await window.choose(window.button('Process: vendor-review'), 'Open vendor-review Read its 2 warnings')
  await expect(page.getByText('no tool has that name')).toBeVisible()
  await expect(page.getByText('Unknown key')).toHaveCount(1)
  await window.button('New session').click()
  loom.write(file, stringify({ ...PROCESS, tools: { required: ['teleport'] } }))
  await window.refocus()
  await expect(page.getByRole('status').filter({ hasText: 'teleport' })).toBeVisible()
  await window.button('Go on without a process').click()
  await expect(window.button('Process: none')).toBeVisible()
})
