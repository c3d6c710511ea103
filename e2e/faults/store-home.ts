import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { scriptTask, submitPlan } from '../../src-main/service/testing/task-script'
import { treeOf } from '../../src-main/testing/tree'
import { FOREVER } from '../model-server/gate'
import { ALWAYS } from '../support/keys'
import { expect, type Loom, test } from '../support/loom'
import { calling, DONE, FIX_CART, read, run, together, write } from '../support/sample'
import { TaskScreen } from '../support/task-screen'
import type { LoomWindow } from '../support/window'
import { inDatabase } from './checks'
import { launchUnder } from './launch-under'
import { withFolderAt } from './mounts'
import { archiveOf, HOME, STORED_HOMES, USER, WORKSPACE } from './stored-homes'

const PACKAGE = {
  'process.yaml': `name: unit-prices\nversion: '1.0'\ndescription: Work out unit prices\npersona: You are a careful buyer.\n`,
  'tools/unit-price.js': `export default {
  name: 'unit_price',
  description: 'Price for one unit',
  parameters: { type: 'object', properties: { total: { type: 'number' }, units: { type: 'number' } } },
  effects: [],
  execute: async ({ total, units }) => total / units + ' each',
}
`,
}

function attach({ composer }: LoomWindow, name: string): Promise<void> {
  return composer.evaluate(async (element, name) => {
    const canvas = new OffscreenCanvas(8, 8)
    canvas.getContext('2d')?.fillRect(0, 0, 4, 4)
    const clipboardData = new DataTransfer()
    clipboardData.items.add(new File([await canvas.convertToBlob()], `${name}.png`, { type: 'image/png' }))
    clipboardData.items.add(new File([`The words of ${name}`], `${name}.txt`))
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }))
  }, name)
}

async function converse(loom: Loom, window: LoomWindow): Promise<void> {
  loom.model.script(
    {
      ...together(
        read('src/cart.js'),
        calling('task_tracker', { action: 'add', items: [{ text: 'Fix the cart' }] }),
      ),
      thinking: 'It must be the cart.',
    },
    together(FIX_CART, write('scratch.txt', 'scratch\n')),
    run('rm notes.txt'),
    run('yes line | head -n 30000'),
    { text: `The discount is fixed. ${'Here is one more sentence about the shop. '.repeat(150)}` },
  )
  await attach(window, 'receipt')
  await expect(window.button('Remove receipt.txt')).toBeVisible()
  await window.send('Fix the discount')
  await window.asked('rm notes.txt')
  await window.page.keyboard.press(ALWAYS)
  await window.finished('The discount is fixed.')
  await window.button('Undo scratch.txt').click()
  await expect(window.button('Redo scratch.txt')).toBeVisible()

  loom.model.traits.sideReply = () => ({ text: 'They mended the discount.' })
  await window.send('/compact')
  await expect(window.card(/^Summarised/)).toBeVisible()
  loom.model.traits.sideReply = undefined
  loom.model.script(DONE)
  await window.send('Always use tabs.')
  await window.finished()
  await expect(window.page.getByText(/^Learned for later sessions/)).toBeVisible()
  await attach(window, 'sketch')
  await expect(window.button('Remove sketch.txt')).toBeVisible()
  await window.composer.fill('A thought for tomorrow')
}

/** The app is closed in its second subtask. */
async function beginTask(loom: Loom, window: LoomWindow): Promise<void> {
  const sent = scriptTask(loom.model, {
    planner: [submitPlan({ id: 'prices' }, { id: 'totals', depends_on: ['prices'] })],
    prices: [write('prices.txt', 'tea 3\n')],
    totals: [{ text: 'Writing', hold: FOREVER }],
  })
  await window.button('New task').click()
  await window.field('Goal').fill('List the prices')
  await window.button('Start the task').click()
  await window.button('Run the plan').click()
  await expect.poll(() => sent.of('totals').length).toBe(1)
  await expect(new TaskScreen(window).node('totals')).toBeVisible()
}

async function install(loom: Loom, window: LoomWindow): Promise<void> {
  for (const [path, text] of Object.entries(PACKAGE)) loom.write(`../unit-prices/${path}`, text)
  await window.button('Processes').click()
  await window.button('Install…').click()
  await window.field('Source').fill(`${USER}/unit-prices`)
  await window.button('Review').click()
  await window.dialog.getByRole('checkbox', { name: /I trust its code/ }).check()
  await window.button('Install').click()
  await expect(window.page.getByRole('main')).toContainText('Installed unit-prices.')
}

function pack(loom: Loom): void {
  const format = Number(inDatabase(loom.home, (db) => db.pragma('user_version', { simple: true })))
  expect(existsSync(archiveOf(format)), 'a stored home is never replaced').toBe(false)
  // Chromium's caches, and what looking at the database has left.
  const caches = readdirSync(join(loom.home, 'window')).filter((name) => name !== 'state.json')
  for (const path of [...caches.map((name) => `window/${name}`), 'state.db-shm'])
    rmSync(join(loom.home, path), { recursive: true, force: true })
  const local = [tmpdir(), `${homedir()}/`, resolve(import.meta.dirname, '../..')]
  for (const [path, content] of Object.entries(treeOf(loom.home)))
    expect(
      local.filter((folder) => content.includes(folder)),
      `paths of this machine in ${path}`,
    ).toEqual([])
  mkdirSync(STORED_HOMES, { recursive: true })
  const owner = ['--owner=0', '--group=0', '--numeric-owner']
  execFileSync('tar', [...owner, '-czf', archiveOf(format), '-C', loom.userHome, '.loom', 'shop'])
}

test('the app makes a home of the current format, for later versions to open', async ({ loom }) => {
  loom.configure('auto-edit')
  loom.reconfigure({
    permissions: { mode: 'auto-edit', allow: ['shell_execute(yes *)'], deny: ['read_file(secrets/**)'] },
  })
  loom.write(loom.configPath, `# My own comment.\n${loom.read(loom.configPath)}`)
  Object.assign(loom.env, { HOME: USER, LOOM_HOME: HOME })
  const window = await launchUnder(loom, withFolderAt(loom.userHome, USER), WORKSPACE)
  await converse(loom, window)
  await install(loom, window)
  await beginTask(loom, window)
  await window.app.close()
  pack(loom)
})
