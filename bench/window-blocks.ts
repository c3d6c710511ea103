import { setTimeout as sleep } from 'node:timers/promises'
import type { Step } from '../e2e/model-server'
import { HISTORY } from '../e2e/support/keys'
import { storeSession, writeSessions } from '../e2e/support/long-session'
import { expect, type Loom, test } from '../e2e/support/loom'
import { launchProbed, threadsOf } from '../e2e/support/probe'
import { inParts } from '../e2e/support/reading'
import { edit, read, run, write } from '../e2e/support/sample'
import { TaskScreen } from '../e2e/support/task-screen'
import type { LoomWindow } from '../e2e/support/window'
import { scriptTask, submitPlan, submitVerdict } from '../src-main/service/testing/task-script'
import { amount, printTable } from './report'
import { fastReply, SECTION } from './window-reply'
import { fileOf, plant } from './workspace'

const LIMIT_MS = 50
const FILES = 20_000
const UNDONE_FILES = 2000
/** What follows a piece of work, such as a title or a new list, counts as part of it. */
const AFTERMATH_MS = 700
const SLOW = { timeout: 120_000 }

const rows: string[][] = []
const times = (length: number, step: (n: number) => Step): Step[] => Array.from({ length }, (_, n) => step(n))

/** Notes the longest blocks since the last note. */
async function note(window: LoomWindow, work: string): Promise<void> {
  await sleep(AFTERMATH_MS)
  const threads = await threadsOf(window)
  const [main, engine] = ['main', 'engine-worker'].map(
    (name) => threads.find((each) => each?.name === name)?.longest,
  )
  if (!main || !engine) throw new Error('A thread does not answer.')
  const figures = [main.ownMs, main.ms, engine.ownMs].map((ms) => amount(ms, 'ms'))
  rows.push([work, ...figures, main.ownMs < LIMIT_MS ? 'met' : 'missed'])
}

async function turn(loom: Loom, window: LoomWindow, work: string, steps: Step[]): Promise<void> {
  loom.model.script(...steps, { text: `Finished: ${work}` })
  await window.send(work)
  await expect(window.conversation).toContainText(`Finished: ${work}`, SLOW)
  await expect(window.button('Stop')).toBeHidden()
  await note(window, work)
}

/** A reply that goes on with a call, so that its turn has a last step like any other. */
function thenRead({ raw = [] }: Step): Step {
  const call = {
    index: 0,
    id: crypto.randomUUID(),
    type: 'function',
    function: { name: 'read_file', arguments: '{"path":"notes.txt"}' },
  }
  const chunk = { choices: [{ index: 0, delta: { tool_calls: [call] }, finish_reason: 'tool_calls' }] }
  return { raw: raw.toSpliced(-2, 1, `data: ${JSON.stringify(chunk)}\n\n`) }
}

test.beforeEach(({ loom }) => {
  loom.model.traits.contextWindow = 10_000_000
  loom.configure('auto', { local: { ...loom.model.config('chat'), context_window: 10_000_000 } })
})

test('blocks in a large workspace', async ({ loom }) => {
  plant(loom.workspace, FILES)
  const window = await launchProbed(loom, 'blocks')
  await note(window, 'Launch')
  await turn(
    loom,
    window,
    '50 reads, beside the first snapshot of 20,000 files',
    times(50, (n) => read(fileOf(n))),
  )
  await turn(
    loom,
    window,
    '10 commands',
    times(10, (n) => run(`touch made-${n}.txt`)),
  )
  await turn(
    loom,
    window,
    '10 edits',
    times(10, (n) => edit('notes.txt', n === 0 ? 'two' : `#${n}.`, `#${n + 1}.`)),
  )
  expect(loom.read('notes.txt')).toContain('#10.')

  const folders = Array.from({ length: UNDONE_FILES / 200 }, (_, n) => `src/p${n}`)
  await turn(loom, window, 'A command that deletes 2,000 files', [run(`rm -r ${folders.join(' ')}`)])
  expect(loom.read(fileOf(0))).toBeNull()
  await window.button('Undo turn 4').click()
  await expect(window.button('Redo turn 4')).toBeVisible(SLOW)
  expect(loom.read(fileOf(UNDONE_FILES - 1))).not.toBeNull()
  await note(window, 'Undoing that')
})

test('blocks with much text', async ({ loom }) => {
  const window = await launchProbed(loom, 'blocks')
  writeSessions(
    loom,
    Array.from({ length: 1000 }, (_, n) => `Session ${n}`),
    48,
  )
  await threadsOf(window)
  await window.page.keyboard.press(HISTORY)
  await window.field('Search sessions').pressSequentially('percentage', { delay: 200 })
  await expect(window.field('Matches')).toContainText('percentage', SLOW)
  await window.page.keyboard.press('Escape')
  await note(window, 'Searching 1,000 sessions')

  await (await storeSession(loom, window, 'Long', 10_000)).click()
  await window.finished('Answer 2500 is')
  await note(window, 'Opening a session of 10,000 messages')
  loom.model.script(() => thenRead(fastReply(5)))
  await turn(loom, window, 'A reply in it, at 200 tokens a second', [])

  await window.button('New session').click()
  await turn(loom, window, 'A reply of 100 KB at once', [
    thenRead(inParts(...Array<string>(220).fill(SECTION))),
  ])
  await turn(loom, window, 'A command that prints 50 MB', [run('yes a line of output | head -c 50000000')])

  const ids = ['one', 'two', 'three']
  scriptTask(loom.model, {
    planner: [submitPlan(...ids.map((id) => ({ id, expected_files: [`${id}.md`], verification_tier: 2 })))],
    ...Object.fromEntries(ids.map((id) => [id, [write(`${id}.md`, SECTION)]])),
    verifier: () => submitVerdict(true, 0.95),
  })
  await window.button('New task').click()
  await window.field('Goal').fill('Write three pages')
  await window.button('Start the task').click()
  await window.page.getByRole('button', { name: /^Run / }).click()
  await expect(new TaskScreen(window).report).toContainText('3 of 3 subtasks done', SLOW)
  await note(window, 'A task of three subtasks')
})

test.afterAll(() => {
  const head = [
    'Work',
    'Main thread',
    'With its waits for a core',
    "The engine's thread",
    `Under ${LIMIT_MS} ms`,
  ]
  printTable('The longest block in the main process', head, rows)
})
