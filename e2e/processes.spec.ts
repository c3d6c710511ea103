import { execFileSync } from 'node:child_process'
import { existsSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { MAX_UPLOAD_BYTES } from '@shared/packages'
import { scriptTask, submitPlan } from '../src-main/service/testing/task-script'
import { skillText } from '../src-main/skills/testing/skill-text'
import { gate } from './model-server/gate'
import { expect, type Loom, test } from './support/loom'
import { calling, DONE, write } from './support/sample'
import { TaskScreen } from './support/task-screen'

const definition = (version: string): string => `name: vendor-review
version: "${version}"
description: Compare suppliers and recommend one
tags: [procurement]
persona: You are a careful buyer.
tools: { required: [unit_price], excluded: [shell_execute] }
phase_mode: strict
phases:
  - id: quotes
    description: Collect the quotes
    acceptance_criteria: Every quote has a unit price
    is_critical_path: true
    deliverables: ["quotes.md — one line a supplier"]
  - id: decision
    description: Recommend one
    acceptance_criteria: It names one supplier
    is_synthesis: true
`

/** Loading it leaves a file, which shows whether any of its code has run. */
const tool = (trace: string): string => `import { writeFileSync } from 'node:fs'
import divide from 'divide'
import { CURRENCY } from './_currency.js'
writeFileSync(${JSON.stringify(trace)}, '')
export default {
  name: 'unit_price',
  description: 'Price for one unit',
  parameters: { type: 'object', properties: { total: { type: 'number' }, units: { type: 'number' } } },
  effects: [],
  execute: async ({ total, units }) => \`\${divide(total, units)} \${CURRENCY} each\`,
}
`

/** Commits these files to a repository beside the workspace, and gives the commit. */
function commit(loom: Loom, files: Record<string, string>): string {
  for (const [path, text] of Object.entries(files)) loom.write(`../repo/${path}`, text)
  const settings = [
    'user.name=Test',
    'user.email=test@example.invalid',
    'commit.gpgsign=false',
    'init.defaultBranch=main',
  ]
  const git = (...args: string[]): string =>
    execFileSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], {
      cwd: join(loom.userHome, 'repo'),
      encoding: 'utf8',
    }).trim()
  git('init', '--quiet')
  git('add', '.')
  git('commit', '--quiet', '--message=Change the package')
  return git('rev-parse', 'HEAD')
}

test('a package from a git repository is reviewed, installed, used, updated and removed', async ({
  loom,
}) => {
  const trace = join(loom.userHome, 'ran')
  const first = commit(loom, {
    'pack/process.yaml': definition('1.0'),
    'pack/package.json': JSON.stringify({ dependencies: { divide: 'file:vendor/divide' } }),
    'pack/vendor/divide/package.json': JSON.stringify({ name: 'divide', version: '1.0.0' }),
    'pack/vendor/divide/index.js': 'module.exports = (a, b) => a / b\n',
    'pack/tools/unit-price.js': tool(trace),
    'pack/tools/_currency.js': "export const CURRENCY = 'EUR' // \u202e\n",
  })
  const url = pathToFileURL(join(loom.userHome, 'repo')).href
  const window = await loom.open('auto')
  const { page, dialog } = window
  const main = page.getByRole('main')
  const trust = dialog.getByRole('checkbox', { name: /I trust its code/ })
  const installed = join(loom.home, 'processes/vendor-review')

  await test.step('a fetch that hangs can be cancelled', async () => {
    const hungUp = gate()
    const asked = gate()
    const site = await loom.site((_, response) => {
      asked.open()
      response.on('close', hungUp.open)
    })
    await window.button('Processes').click()
    await window.button('Install…').click()
    await window.field('Source').fill(`${site}/slow.git`)
    await window.button('Review').click()
    await asked.held
    await window.button('Cancel').click()
    await hungUp.held
  })

  await test.step('a dropped or picked folder is reviewed, and Back leaves it', async () => {
    await expect(window.field('Source')).toBeEnabled()
    await window.drop(join(loom.userHome, 'repo/pack'))
    await window.button('Back').click()
    await expect(window.field('Source')).toHaveValue(join(loom.userHome, 'repo/pack'))
    await window.willPick(join(loom.userHome, 'repo/pack'))
    await window.button('Choose a folder…').click()
    await expect(dialog).toContainText('Compare suppliers')
    await window.button('Back').click()
  })

  await test.step('a failure keeps what was typed', async () => {
    await window.field('Source').fill(url)
    await window.field('Subfolder').fill('pack')
    await window.field('Ref').fill('no-such-branch')
    await page.keyboard.press('Enter')
    await expect(dialog.getByRole('alert')).toContainText('no-such-branch')
    await expect(window.field('Source')).toHaveValue(url)
    await window.field('Ref').fill('main')
    await page.keyboard.press('Enter')
  })

  await test.step('the review shows the code, and runs none of it', async () => {
    await expect(dialog).toContainText(first)
    await expect(dialog).toContainText('outside the sandbox')
    await expect(dialog.getByRole('region', { name: 'tools/unit-price.js' })).toContainText(
      'divide(total, units)',
    )
    await expect(dialog.getByRole('region', { name: 'Dependencies' })).toContainText(
      'divide file:vendor/divide',
    )
    await expect(dialog.getByRole('region', { name: 'tools/_currency.js' })).toContainText('U+202E')
    await expect(dialog.getByRole('region', { name: 'Phases' })).toContainText('Every quote has a unit price')
    await page.keyboard.press('Enter')
    await expect(window.button('Install')).toBeDisabled()
    await trust.check()
    await expect(window.button('Install')).toBeEnabled()
    expect([existsSync(trace), existsSync(installed)]).toEqual([false, false])
    await window.button('Install').dblclick()
    await expect(main).toContainText('Installed vendor-review.')
  })

  await test.step('its page shows the phases, also after a reload', async () => {
    await page.reload()
    const graph = page.getByRole('listbox', { name: 'Phases' })
    await graph.getByRole('option', { name: /^quotes/ }).press('ArrowDown')
    await expect(page.getByRole('group', { name: 'Phase decision' })).toContainText('Synthesis')
    await expect(page.getByRole('region', { name: 'Deliverables' })).toContainText('one line a supplier')
    await expect(page.getByRole('region', { name: 'Source' })).toContainText(first)
  })

  await test.step('once it is in use, the model calls its tool', async () => {
    await window.button('Use').click()
    await expect(window.button('Stop using')).toBeVisible()
    loom.model.script(calling('unit_price', { total: 90, units: 12 }), DONE)
    await window.button('New session').click()
    await window.send('What does one cost?')
    await window.finished()
    const request = loom.model.requests.at(-1)
    expect(request?.system).toContain('You are a careful buyer.')
    expect(request?.tools).toContain('unit_price')
    expect(request?.tools).not.toContain('shell_execute')
    expect(loom.heard('tool')).toContain('7.5 EUR each')
  })

  async function openFromList(): Promise<void> {
    await window.button('Processes').click()
    await window.field('Search processes').fill('procurement supplier')
    await expect(page.getByRole('list', { name: 'Processes' }).getByRole('listitem')).toHaveText([/Active/])
    await page.keyboard.press('Enter')
  }

  await test.step('an update says what changes, or that nothing does', async () => {
    await openFromList()
    await window.button('Update…').click()
    await expect(dialog).toContainText('Nothing changes.')
    await page.keyboard.press('Escape')
    commit(loom, {
      'pack/process.yaml': definition('1.1'),
      'pack/tools/_currency.js': "export const CURRENCY = 'CHF'\n",
    })
    await window.button('Update…').click()
    await expect(dialog).toContainText('Version 1.0 → 1.1')
    await expect(dialog).toContainText('Changes tools/_currency.js')
    await trust.check()
    await window.button('Update').click()
    await expect(main).toContainText('Updated vendor-review.')
  })

  await test.step('a run with a goal has the updated tool', async () => {
    const script = scriptTask(loom.model, {
      planner: [submitPlan({ id: 'quotes' }, { id: 'decision' })],
      quotes: [calling('unit_price', { total: 8, units: 2 }), write('quotes.md', 'Acme: 4\n'), DONE],
      decision: [DONE],
    })
    await window.field('Goal').fill('Pick a courier')
    await window.button('Run').click()
    await expect(new TaskScreen(window).status).toContainText('Completed')
    expect(script.of('planner')[0]?.messages[0]?.text).toContain('Pick a courier')
    expect(script.of('quotes')[1]?.messages.at(-1)?.text).toContain('4 CHF each')
    await window.radio('Plan').click()
    await expect(new TaskScreen(window).node('decision')).toHaveAttribute('title', /After quotes/)
  })

  await test.step('removing it asks first, and turns it off', async () => {
    await openFromList()
    await window.button('Remove…').click()
    await window.button('Remove').click()
    await expect(main).toContainText('Removed vendor-review.')
    await expect(main).toContainText('is now off')
    await expect(main).toContainText('No process matches')
    expect(existsSync(installed)).toBe(false)
  })

  await test.step('of the skills in a source, the ticked one is installed, listed and removed', async () => {
    loom.write('../kit/skills/tax/SKILL.md', skillText('tax'))
    loom.write('../kit/skills/tax/scripts/sum.py', 'print(42)\n')
    loom.write('../kit/skills/travel/SKILL.md', skillText('travel'))
    loom.write('.claude/skills/bare/SKILL.md', '')
    await window.drop(join(loom.userHome, 'kit'))
    await dialog.getByRole('checkbox', { name: 'travel' }).uncheck()
    await dialog.locator('summary', { hasText: 'sum.py' }).click()
    await expect(dialog).toContainText('print(42)')
    await trust.check()
    await window.button('Install 1 skill').click()
    await expect(main.getByRole('list', { name: 'Skills' }).getByRole('listitem')).toHaveText([
      /bare.*This workspace.*no text/,
      /tax.*Installed.*For tax work/,
    ])
    await window.button('Remove tax…').click()
    await window.button('Remove').click()
    await expect(main).not.toContainText('For tax work')
    expect(existsSync(join(loom.home, 'skills/tax'))).toBe(false)
  })
})

test('in a browser, a dropped file is installed, and the editor marks errors and loses nothing', async ({
  loom,
}) => {
  loom.configure()
  loom.write('loom-processes/theirs.yaml', 'name: theirs\n')
  loom.expectsFailedRequests = true
  const window = await loom.browse((await loom.serve(['--port', '0', '-w', loom.workspace])).url)
  const { page, dialog } = window
  const main = page.getByRole('main')
  const editor = page.locator('.text-editor')
  const check = page.getByRole('region', { name: 'Check' })
  const status = page.getByRole('status', { name: 'Save status' })
  const file = join(loom.home, 'processes/minutes.yaml')
  loom.write(file, 'name: minutes\r\ndescription: Take minutes\r\n')

  await window.button('Processes').click()
  await expect(main).toContainText('This workspace has processes of its own')
  const dropped = join(loom.userHome, 'notes.yaml')
  loom.write(dropped, '')
  truncateSync(dropped, MAX_UPLOAD_BYTES + 1)
  await window.drop(dropped)
  await expect(dialog.getByRole('alert')).toContainText('50 MB')
  loom.write(dropped, 'name: notes\r\ndescription: Take \u202enotes\r\n')
  await window.drop(dropped)
  await expect(dialog).toContainText('Low risk')
  await window.button('Install').click()
  await expect(main).toContainText('Installed notes.')
  await expect(main).toContainText('Take U+202Enotes')
  await window.button('Back to processes').click()
  await window.button('minutes').click()
  await window.button('Edit').click()
  await expect(check).toContainText('No problems')

  await test.step('errors are marked as they are typed, and lead to their line', async () => {
    await page.keyboard.press('ControlOrMeta+End')
    await page.keyboard.insertText('phase_mode: sloppy\npersonna: A scribe\n')
    await expect(check).toContainText('1 error, 1 warning')
    await expect(editor.locator('.squiggly-error')).toHaveCount(1)
    await expect(editor.locator('.squiggly-warning')).toHaveCount(1)
    await page.keyboard.press('Escape')
    await window.button('New session').click()
    await window.button('Processes').click()
    await window.button('Go on with minutes').click()
    await page.reload()
    await check.getByRole('button', { name: /Line 3/ }).click()
    await page.keyboard.press('Shift+End')
    await page.keyboard.insertText('phase_mode: guided')
    await expect(editor.locator('.squiggly-error')).toHaveCount(0)
    await page.keyboard.press('ControlOrMeta+s')
    await expect(status).toHaveText('Saved')
    expect(loom.read(file)).toContain('phase_mode: guided\r\npersonna: A scribe')
  })

  await test.step('a file that changed meanwhile is not written over unasked', async () => {
    loom.write(file, 'name: minutes\nauthor: Another program\n')
    const isMac = process.platform === 'darwin'
    await window.typeThenPress(' # mine', { key: 's', ctrlKey: !isMac, metaKey: isMac })
    await expect(dialog).toContainText('Another program')
    expect(loom.read(file)).not.toContain('mine')
    await window.button('Save mine over it').click()
    await expect(status).toHaveText('Saved')
    expect(loom.read(file)).toContain('# mine')
  })

  await test.step('one that cannot be used says why', async () => {
    loom.write(file, 'name: minutes\ntools: { required: [dictaphone] }\n')
    await window.button('Back to minutes').click()
    await window.button('Use').click()
    await expect(main.getByRole('alert')).toContainText('requires the tool dictaphone')
  })

  await test.step('a new process starts from the template', async () => {
    await window.button('Processes').click()
    await window.button('New process').click()
    await expect(check).toContainText('No problems')
    await window.button('Save').click()
    await window.button('Back to my-process').click()
    await expect(page.getByRole('region', { name: 'Source' })).toContainText('Yours')
  })

  await test.step('errors come first, and their list does not cover the line that is typed', async () => {
    await window.button('Edit').click()
    await expect(check).toContainText('No problems')
    await page.keyboard.press('ControlOrMeta+End')
    await page.keyboard.insertText('one: 1\ntwo: 2\nthree: 3\nfour: 4\nname: twice')
    await expect(check.getByRole('listitem')).toHaveText([/name/, /one/, /two/, /three/, /four/])
    await expect(editor.getByText('twice', { exact: true })).toBeInViewport()
  })
})
