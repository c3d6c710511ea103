import { once } from 'node:events'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import type { Notification } from 'electron'
import { scriptTask, submitPlan } from '../src-main/service/testing/task-script'
import { FOREVER, gate } from './model-server/gate'
import { expect, test } from './support/loom'
import { calling, DONE, read, write } from './support/sample'
import type { LoomWindow } from './support/window'

const spawn = (prompt: string) => ({ name: 'spawn_agent', arguments: { prompt, read_only: false } })
const DELEGATE = calling('delegate_task', { goal: 'Write the price list.' })

/** The blocker is Electron's own. A test's screen has no notification server, and the user counts as away. */
function watchDesktop({ app }: LoomWindow) {
  return app.evaluateHandle(({ BrowserWindow, Notification, powerSaveBlocker, shell }) => {
    const notes: Notification[] = []
    const revealed: string[] = []
    BrowserWindow.getFocusedWindow = () => null
    Notification.isSupported = () => true
    Notification.prototype.show = function (this: Notification) {
      notes.push(this)
    }
    shell.showItemInFolder = (path) => void revealed.push(path)
    const blockers = () =>
      Array.from({ length: 20 }, (_, id) => id).filter((id) => powerSaveBlocker.isStarted(id))
    return { notes, revealed, blockers }
  })
}

test('two sub-agents work at once in their cards, ask by name, and are undone from above', async ({
  loom,
}) => {
  const [looked, second] = [gate(), gate()]
  const steps = {
    'Write the menu': [
      read('notes.txt'),
      { ...write('menu.txt', 'tea\n'), text: 'Drafting the menu.', hold: looked.held },
      { text: 'The menu has one drink.' },
    ],
    'Write the hours': [
      { ...write('hours.txt', '9-5\n'), text: 'Drafting the hours.', hold: second.held },
      { text: 'Open from nine.' },
    ],
  }
  scriptTask(loom.model, {
    conversation: [{ calls: Object.keys(steps).map(spawn) }, DONE],
    agent: ({ messages }) =>
      Object.entries(steps)
        .find(([prompt]) => messages[0]?.text.includes(prompt))?.[1]
        .shift() ?? DONE,
  })
  const window = await loom.open()
  await window.resize(1280, 820)
  await window.send('Set up the café')
  const menu = window.card(/sub-agent: Write the menu/i)
  const hours = window.card(/sub-agent: Write the hours/i)
  await expect(menu).toContainText('Drafting the menu.')
  await expect(hours).toContainText('Drafting the hours.')
  await window.page.reload()
  await expect(menu).toContainText(/Read notes\.txt.*Drafting the menu\./)
  await expect(menu.getByRole('button', { name: /Rewind|Edit and send/ })).toHaveCount(0)

  looked.open()
  await window.asked('Sub-agent: Write the menu')
  await expect(hours).not.toContainText('Waiting for approval')
  second.open()
  await expect(window.dialog).toContainText('2 edits to review')
  await window.stopClock()
  await window.page.keyboard.press('ControlOrMeta+Enter')
  await window.runUntil(window.dialog.getByText('1 edit to review'))
  await window.page.keyboard.press('ControlOrMeta+Enter')
  await window.page.keyboard.press('ControlOrMeta+D')
  await window.page.clock.resume()
  await expect(window.button('Approve once')).toBeEnabled()
  await expect(window.dialog).toContainText('Sub-agent: Write the hours')
  expect([loom.read('menu.txt'), loom.read('hours.txt')]).toEqual(['tea\n', null])
  await window.page.keyboard.press('ControlOrMeta+Enter')
  await window.finished()

  await window.page.reload()
  await expect(menu).toContainText('The menu has one drink.')
  await menu.getByRole('button', { expanded: false }).click()
  await menu.getByRole('button', { name: 'Its steps' }).click()
  await expect(menu).toContainText('Drafting the menu.')
  await window.button('Undo the changes of Sub-agent: Write the menu').click()
  await expect.poll(() => [loom.read('menu.txt'), loom.read('hours.txt')]).toEqual([null, '9-5\n'])
  await window.changes.getByRole('button', { name: 'Undo Sub-agent: Write the hours' }).click()
  await expect.poll(() => loom.read('hours.txt')).toBeNull()
  await window.button('Audit').click()
  await expect(window.dialog.getByRole('listitem').filter({ hasText: 'menu.txt' })).toContainText(
    'Sub-agent: Write the menu',
  )
})

test('a delegated task asks what it may do, keeps the computer awake, and calls the user back', async ({
  loom,
}) => {
  const written = gate()
  scriptTask(loom.model, {
    conversation: [DELEGATE, DONE],
    planner: [
      submitPlan(
        { id: 'prices', expected_files: ['prices.csv'] },
        { id: 'proofread', depends_on: ['prices'] },
      ),
    ],
    prices: [write('prices.csv', 'tea,2\n'), { text: 'Listed.', hold: written.held }],
  })
  const window = await loom.open()
  const desktop = await watchDesktop(window)
  const seen = () =>
    desktop.evaluate(({ notes, blockers }) => [blockers().length, ...notes.map(({ body }) => body)])
  await window.send('Make a price list')
  await expect(window.dialog).toContainText('Write the price list.')
  await expect.poll(seen).toEqual([0, 'Task needs you: Start a task'])
  await window.dialog.getByRole('checkbox', { name: /^Edit files/ }).check()
  await window.button('Start').click()

  const card = window.card(/task.*: Write the price list/i)
  await expect(card.getByRole('listitem')).toHaveText([/prices.*Running/, /proofread.*Not started/])
  await expect.poll(() => loom.read('prices.csv')).toBe('tea,2\n')
  expect(await seen()).toEqual([1, 'Task needs you: Start a task'])
  written.open()
  await window.finished()
  await expect(card).toContainText('The task completed. 2 of 2 subtasks done')
  await expect.poll(seen).toEqual([0, 'Task needs you: Start a task', 'Done: All done.'])

  const show = (path: string) =>
    window.page.evaluate(`loom.showInFolder(...${JSON.stringify([loom.workspace, path])})`)
  await show('prices.csv')
  await expect(show('../.loom/config.yaml')).rejects.toThrow('outside the workspace')
  expect(await desktop.evaluate(({ revealed }) => revealed)).toEqual([join(loom.workspace, 'prices.csv')])

  const heading = window.page.getByRole('heading', { level: 1 })
  await desktop.evaluate(({ notes }) => notes[0]?.emit('click'))
  await expect(heading).toHaveText('Write the price list.')
  await window.page.getByRole('button', { name: /^Make a price list/ }).click()
  await window.page.evaluate(`loom.recall().then(({ place }) => loom.call('rules.add', {
    session_id: place.sessionId, level: 'session', verdict: 'deny', rule: 'web_search' }))`)
  await card.getByRole('button', { name: 'Open the task' }).click()
  await window.radio('Planner').click()
  await expect(window.page.getByRole('list', { name: 'Proposed subtasks' })).toContainText(
    'proofread after prices',
  )
  await window.openPermissions()
  await expect(window.dialog.getByRole('list', { name: 'This session' })).toContainText('web_search')
})

test('after a crash a sub-agent’s steps are in its card and a task resumes, and a quit interrupts it', async ({
  loom,
}) => {
  const sent = scriptTask(loom.model, {
    conversation: [DELEGATE, { calls: [spawn('Look around')] }],
    planner: [submitPlan({ id: 'prices' })],
    prices: () => ({ hold: FOREVER }),
    agent: [read('notes.txt'), { text: 'Still looking.', hold: FOREVER }],
  })
  const first = await loom.open('auto')
  await first.send('Make a price list')
  await expect.poll(() => sent.of('prices').length).toBe(1)
  await first.button('New session').click()
  await first.send('Look around')
  await expect(first.card(/Look around/)).toContainText('Still looking.')
  const exited = once(first.app.process(), 'exit')
  first.app.process().kill('SIGKILL')
  await exited

  const second = await loom.launch(loom.workspace)
  await second.page.getByRole('button', { name: /^Look around/ }).click()
  const card = await second.unfold(/sub-agent/i)
  await expect(card.getByRole('region', { name: 'Transcript' })).toContainText('Read notes.txt')
  await expect(card).not.toContainText(/Running|Waiting/)

  await second.page.getByRole('button', { name: /^Write the price list.*Interrupted/ }).click()
  await second.button('Resume').click()
  await expect.poll(() => sent.of('prices').length).toBe(2)
  await second.app.close()
  expect(await json(loom.cli(['status', '--json', '--workspace', loom.workspace]).stdout)).toMatchObject([
    { status: 'interrupted', reason: 'Loom was closed.' },
  ])
})
