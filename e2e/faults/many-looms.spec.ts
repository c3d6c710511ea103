import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'yaml'
import type { Bridge } from '@shared/bridge'
import type { Input, OperationName, Output } from '@shared/contract'
import { restoreHome } from '../../src-main/service/testing/stored-home'
import { IS_LONG } from '../../src-main/testing/seeded'
import type { SeenRequest, Step } from '../model-server'
import { gate } from '../model-server/gate'
import { expect, type Loom, test } from '../support/loom'
import { edit, run, together, write } from '../support/sample'
import type { LoomWindow } from '../support/window'
import { Built, type Ended, type Served } from './built'
import { expectSoundHome, historyOf, inDatabase, sessionsOf } from './checks'

const STEPS = IS_LONG ? 12 : 1
const TERMINALS = Array.from({ length: 8 }, (_, index) => `terminal${index}`)
const WORKERS = ['app', 'server', ...TERMINALS]
const REFUSAL = /Another Loom is working in (this session|session \w+)\. Wait for it, or stop it there/

const steps = Array.from({ length: STEPS }, (_, step) => step)
const isShared = (worker: string): boolean => !/[567]$/.test(worker)
const folderOf = (loom: Loom, worker: string): string =>
  isShared(worker) ? loom.workspace : join(loom.userHome, worker)

/** Each step makes a file with a tool, edits it, and makes another with a command. */
function work({ messages }: SeenRequest): Step {
  const worker = messages[0]?.text ?? ''
  const step = messages.filter(({ role }) => role === 'assistant').length
  if (step >= STEPS) return { text: `${worker} is done.` }
  const name = `${worker}-${step}`
  return together(
    write(`${name}.txt`, 'one\n'),
    edit(`${name}.txt`, 'one', 'two'),
    run(`echo ran >> ${name}.log`),
  )
}

async function inApp<Name extends OperationName>(
  window: LoomWindow,
  name: Name,
  input: Input<Name>,
): Promise<Output<Name>> {
  const outcome = await window.page.evaluate(
    (request) => (globalThis as unknown as { loom: Bridge }).loom.call(request.name, request.input),
    { name: name as OperationName, input: input as never },
  )
  if (!outcome.ok) throw new Error(outcome.error.message)
  return outcome.value as Output<Name>
}

function expectQuiet({ code, stderr }: Ended): void {
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' })
}

/** All ten start at the same moment, and no reply is finished before each has asked for one. */
async function workTogether(loom: Loom, built: Built): Promise<{ window: LoomWindow; served: Served }> {
  const allHere = gate()
  loom.model.traits.route = (request) => {
    if (loom.model.requests.length === WORKERS.length) allHere.open()
    return { ...work(request), hold: allHere.held }
  }
  for (const worker of WORKERS) mkdirSync(folderOf(loom, worker), { recursive: true })
  const [window, served] = await Promise.all([
    loom.launch(loom.workspace).then(async (window) => {
      await window.button('New session').click()
      await window.send('app')
      await window.conversation.getByText('app is done.').waitFor({ timeout: 0 })
      await window.finished('app is done.')
      return window
    }),
    built.serve().then(async (served) => {
      const { id } = await served.call('sessions.create', { workspace: loom.workspace })
      expect(await served.turn(id, 'server')).toMatchObject({ status: 'completed' })
      return served
    }),
    ...TERMINALS.map(async (worker) => {
      const { code, stderr } = await built.run('cowork', '-w', folderOf(loom, worker), '-p', worker)
      expect(code, stderr).toBe(0)
      expect(stderr).not.toMatch(/^loom: /m)
    }),
  ])
  return { window, served }
}

/** Gives each worker's session. */
function expectEachOnce(loom: Loom, earlier: number): Map<string, string> {
  const sessions = new Map<string, string>()
  for (const id of sessionsOf(loom.home).slice(earlier)) {
    const history = historyOf(loom.home, id).filter(({ role }) => role !== 'notice')
    const worker = history[0]?.role === 'user' ? history[0].text : ''
    const told = history.map((body) =>
      body.role === 'tool' && body.outcome !== 'ok' ? body.text : body.role,
    )
    expect(told, worker).toEqual([
      'user',
      ...steps.flatMap(() => ['assistant', 'tool', 'tool', 'tool']),
      'assistant',
    ])
    sessions.set(worker, id)
  }
  expect([...sessions.keys()].sort()).toEqual(WORKERS.toSorted())

  const names = WORKERS.flatMap((worker) =>
    steps.map((step) => join(folderOf(loom, worker), `${worker}-${step}`)),
  )
  for (const name of names)
    expect([loom.read(`${name}.txt`), loom.read(`${name}.log`)]).toEqual(['two\n', 'ran\n'])
  const sql = `SELECT workspace || '/' || path || ' ' || tool FROM changes JOIN sessions ON sessions.id = session_id
    WHERE sessions.rowid > ? AND (tool <> 'shell_execute' OR path NOT LIKE '%.log' OR step ->> '$.before.type' = 'absent')`
  expect(
    inDatabase(loom.home, (db) => db.prepare<[number], string>(sql).pluck().all(earlier)).sort(),
  ).toEqual(
    names
      .flatMap((name) => [`${name}.txt write_file`, `${name}.txt edit_file`, `${name}.log shell_execute`])
      .sort(),
  )
  return sessions
}

for (const format of IS_LONG ? ([undefined, 1, 8] as const) : ([undefined] as const)) {
  const home = format ? `a home of format ${format}` : 'a new home'
  test(`the app, a server and eight terminals start together on ${home}, and lose nothing`, async ({
    loom,
  }) => {
    test.setTimeout(IS_LONG ? 1_200_000 : 240_000)
    if (format) restoreHome(loom, format)
    const earlier = format ? sessionsOf(loom.home).length : 0
    loom.configure('auto')
    const built = new Built(loom.home, [], loom.environment())
    loom.closeLater({ close: () => void built.killAll() })
    const { window, served } = await workTogether(loom, built)
    const sessions = expectEachOnce(loom, earlier)
    const sessionOf = (worker: string): string => sessions.get(worker) ?? ''

    await test.step('they undo, and save rules and settings, at once', async () => {
      const undoing = IS_LONG ? TERMINALS : TERMINALS.slice(0, 1)
      const rules = Array.from({ length: 6 * STEPS }, (_, index) => `read_file(secret-${index})`)
      await Promise.all([
        inApp(window, 'changes.undo', { session_id: sessionOf('app') }),
        served.call('changes.undo', { session_id: sessionOf('server') }),
        ...undoing.map((worker) => built.run('undo', sessionOf(worker)).then(expectQuiet)),
        ...rules.flatMap((rule, index) =>
          (['user', 'workspace'] as const).map((level) => {
            const input = { workspace: loom.workspace, level, verdict: 'deny', rule } as const
            return index % 2 === 0 ? inApp(window, 'rules.add', input) : served.call('rules.add', input)
          }),
        ),
      ])
      for (const worker of WORKERS) {
        const isUndone = ['app', 'server', ...undoing].includes(worker)
        expect(loom.read(join(folderOf(loom, worker), `${worker}-0.txt`))).toBe(isUndone ? null : 'two\n')
      }
      expect(parse(loom.read(loom.configPath) ?? '').permissions.deny.sort()).toEqual(rules.toSorted())
      const { items } = await served.call('rules.list', { workspace: loom.workspace, limit: 1000 })
      expect(items.filter(({ rule }) => rules.includes(rule))).toHaveLength(2 * rules.length)
    })

    await test.step('while one drives a session, the others are refused', async () => {
      const session_id = sessionOf('app')
      const send: Record<string, (text: string) => Promise<unknown>> = {
        app: (text) => inApp(window, 'sessions.send', { session_id, text }),
        server: (text) => served.turn(session_id, text),
        async terminal(text) {
          const { code, stderr } = await built.run('cowork', '--resume', session_id, '-p', text)
          if (code !== 0) throw new Error(stderr)
        },
      }
      const status = async () => (await served.call('sessions.get', { session_id })).session.status
      for (const [driver, drive] of Object.entries(send)) {
        const [asked, reply] = [gate(), gate()]
        loom.model.traits.route = () => {
          asked.open()
          return { text: 'Mine.', hold: reply.held }
        }
        const turn = drive(`From the ${driver}`)
        await Promise.race([asked.held, turn.then(() => asked.held)])
        for (const [other, intrude] of Object.entries(send))
          if (other !== driver)
            await expect(intrude('Me too'), `${other} after ${driver}`).rejects.toThrow(REFUSAL)
        reply.open()
        await turn
        await expect.poll(status).toBe('idle')
      }
      const said = historyOf(loom.home, session_id).flatMap((body) => (body.role === 'user' ? body.text : []))
      expect(said).toEqual(['app', 'From the app', 'From the server', 'From the terminal'])
    })

    await window.app.close()
    expect((await served.stop()).stderr).toBe('')
    expect(loom.read(join(loom.home, 'logs/loom.log'))).toBeNull()
    expectSoundHome(loom.home)
  })
}
