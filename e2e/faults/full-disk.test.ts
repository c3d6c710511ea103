import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { inspect } from 'node:util'
import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { call, createFixture } from '../../src-main/service/testing/fixture'
import { seeded } from '../../src-main/testing/seeded'
import { tempFolder } from '../../src-main/testing/temp'
import { treeOf } from '../../src-main/testing/tree'
import { messageOf } from '../../src-main/errors'
import type { SeenRequest, Step } from '../model-server'
import { RAW_ERROR } from './built'
import { expectSoundHome, historyOf } from './checks'
import { SmallDisks } from './mounts'
import { builtLoom } from './start-built'

const KB = 1024
const CLEAR = /the disk is (nearly )?full\b.*(Free some space|the disk has room)/s

const text = (letter: string): string => `first ${letter}\n${`${letter.repeat(99)}\n`.repeat(200)}`
const FILES = { 'a.txt': text('a'), 'b.txt': text('b'), 'c.txt': text('c'), 'd.txt': text('d') }
const EDITED = text('a').replace('first', 'edited')
const WHOLE = [...Object.values(FILES), EDITED, text('n'), '']

const STEPS = {
  edit: [call.edit('a.txt', 'first', 'edited'), call.write('new/n.txt', text('n'))],
  move: [call.move('b.txt', 'moved.txt'), call.delete('c.txt')],
  command: [call.shell('rm d.txt; touch made.txt')],
  reply: undefined,
}
const MOMENTS = ['start', 'message', 'edit', 'move', 'command', 'reply', 'undo', 'settings'] as const

/** At `moment`, the disk is filled until only `room` KB are left. It stays so until all has been tried. */
interface Shortage {
  disk: 'home' | 'workspace'
  moment: (typeof MOMENTS)[number]
  room: number
  /** Another program takes any room that is freed. */
  runaway?: boolean
}

/** Gives every complaint that a user or the model got. */
async function workThrough({ disk, moment, room, runaway }: Shortage): Promise<string[]> {
  const fixture = await createFixture({ files: FILES, permissions: { mode: 'auto' } })
  const { home, workspace, server } = fixture
  const disks = await SmallDisks.mount([home, workspace], 12 * KB * KB)
  onTestFinished(() => disks.close())
  function reach(now: string): void {
    if (now === moment) disks[runaway ? 'keepFull' : 'fill'](fixture[disk], room * KB)
  }
  const files = () => {
    const { filler: _, ...own } = treeOf(disks.pathOf(workspace))
    return own
  }
  const original = files()
  const complaints: string[] = []
  const attempt = <Result>(work: Promise<Result>): Promise<Result | undefined> =>
    work.catch((error: unknown) => void complaints.push(messageOf(error)))
  function expectWholeFiles(): void {
    const contents = Object.entries(files()).filter(([path]) => path !== 'new')
    expect(contents.filter(([, content]) => !WHOLE.includes(content.slice(4))).map(([path]) => path)).toEqual(
      [],
    )
  }

  const steps = Object.entries(STEPS)
  server.traits.route = ({ messages }: SeenRequest): Step => {
    const [name = '', calls] =
      (messages.some(({ text }) => text === 'Again') ? undefined : steps.shift()) ?? []
    reach(name)
    return calls ? { calls } : { text: 'Done.' }
  }
  const built = builtLoom(home, disks.enter)
  reach('start')
  let loom = await attempt(built.serve())
  const create = { workspace }
  let session = loom && (await attempt(loom.call('sessions.create', create)))
  const acknowledged: string[] = []

  if (loom && session) {
    const session_id = session.id
    reach('message')
    const turn = await attempt(
      loom.turn(session_id, 'Work', (prompt) => {
        // Loom asks whether to go on without undo.
        complaints.push(JSON.stringify(prompt))
        return false
      }),
    )
    if (turn) acknowledged.push('Work')
    if (turn?.error) complaints.push(turn.error.message)
    expectWholeFiles()

    reach('undo')
    const before = files()
    const undone = await attempt(loom.call('changes.undo', { session_id }))
    if (!undone && !complaints.at(-1)?.includes('cannot put them back yet')) expect(files()).toEqual(before)
    expectWholeFiles()

    reach('settings')
    const config = () => readFileSync(disks.pathOf(join(home, 'config.yaml')), 'utf8')
    const earlier = config()
    const isSaved = await attempt(
      loom.call('rules.add', { level: 'user', verdict: 'deny', rule: 'web_fetch' }),
    )
    if (isSaved) expect(config()).toContain('web_fetch')
    else expect(config()).toBe(earlier)
    const model = { name: 'main', settings: server.config('chat'), api_key: 'a-made-up-value' }
    await attempt(loom.call('models.save', model))
  }

  disks.free(fixture[disk])
  loom ??= await built.serve()
  session ??= await loom.call('sessions.create', create)
  const session_id = session.id
  expect(await loom.turn(session_id, 'Again')).toMatchObject({ status: 'completed' })
  await loom.call('changes.undo', { session_id, include_uncertain: true })
  expect(files(), 'every change was recorded').toEqual(original)
  expect((await loom.call('settings.get', {})).models).toHaveLength(2)
  const { stderr } = await loom.stop()
  expect(stderr).not.toMatch(RAW_ERROR)

  const copy = tempFolder()
  cpSync(disks.pathOf(home), copy, { recursive: true })
  disks.close()
  expectSoundHome(copy)
  expect(Object.keys(treeOf(copy)).filter((path) => /\.tmp$|-new/.test(path))).toEqual([])
  const history = historyOf(copy, session_id)
  expect(history.flatMap((body) => (body.role === 'user' ? body.text : []))).toEqual([
    ...acknowledged,
    'Again',
  ])
  for (const body of history) if (body.role === 'tool' && body.outcome === 'error') complaints.push(body.text)
  for (const complaint of complaints) {
    expect(complaint).toMatch(CLEAR)
    expect(complaint).not.toMatch(RAW_ERROR)
  }
  return complaints
}

test.each<[Shortage['disk'], Shortage['moment'], RegExp]>([
  ['home', 'start', /state\.db: the disk is full/],
  ['home', 'move', /state\.db: the disk is full[^]*config\.yaml: the disk is full/],
  ['workspace', 'edit', /No file was changed, because \S+a\.txt could not be written/],
])(
  'a disk under the %s that is full from "%s" on is named, and loses nothing',
  async (disk, moment, said) => {
    expect((await workThrough({ disk, moment, room: 0 })).join('\n')).toMatch(said)
  },
)

test(
  'whatever room is left, and from whatever moment on, nothing is lost',
  { timeout: 3_600_000 },
  async () => {
    const shortage = fc.record({
      disk: fc.constantFrom('home', 'home', 'workspace'),
      moment: fc.constantFrom(...MOMENTS),
      room: fc.oneof(fc.nat(60), fc.nat(400), fc.nat(1200)),
      runaway: fc.boolean(),
    })
    // Side by side, as each spends much of its time waiting for Loom to try a write again.
    const waiting = fc.sample(fc.noBias(shortage), seeded(1, 150))
    const failures: string[] = []
    async function takeTurns(): Promise<void> {
      for (let next = waiting.pop(); next; next = waiting.pop()) {
        const name = JSON.stringify(next)
        await workThrough(next).catch((error: unknown) => failures.push(`${name}: ${inspect(error)}`))
      }
    }
    await Promise.all([takeTurns(), takeTurns(), takeTurns()])
    expect(failures.join('\n')).toBe('')
  },
)
