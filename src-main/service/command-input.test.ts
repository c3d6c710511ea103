import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import type { Input } from '@shared/contract'
import type { Question } from '@shared/prompts'
import { stillRunning, STUBBORN_CHILDREN } from '../shell/testing/processes'
import { type Driver, startLoom } from './testing/driver'
import { call, createFixture } from './testing/fixture'
import { TaskDriver } from './testing/task-driver'
import { scriptTask, submitPlan } from './testing/task-script'
import { PATIENCE } from './testing/waiting'

const SECRET = 'correct horse'
const GREET = 'read -p "Name? " name; echo "Hello $name"'

type Typed = Omit<Input<'input.send'>, 'session_id' | 'id'>

async function atTheWindow(sandbox: 'required' | 'off' = 'off') {
  const started = await startLoom({ mode: 'auto', permissions: { sandbox, allow: ['shell_execute'] } })
  started.loom.service.attend()
  return started
}

async function asked(loom: Driver): Promise<Question> {
  const { prompt } = await loom.next('prompt')
  if (prompt.type === 'question') return prompt
  await loom.answer(prompt, { approved: true })
  return asked(loom)
}

function type(loom: Driver, { call_id }: Pick<Question, 'call_id'>, typed: Typed) {
  return loom.service.call('input.send', { session_id: loom.id, id: call_id, ...typed })
}

test('in the sandbox, a command takes a line, a secret, Ctrl+D and Ctrl+C', async () => {
  const { loom, home, server, resultsSent } = await atTheWindow('required')
  const secret = 'read -s -p "Word: " word </dev/tty; echo; echo "${#word} in $word"'
  const polls = `'${process.execPath}' -e 'console.log("Polling"); process.stdin.resume()'`
  await loom.begin([call.shell(`${GREET}; ${secret}; cat; ${polls}; echo never`)])

  const name = await asked(loom)
  expect(name).toMatchObject({
    question: expect.stringMatching(/ asks: Name\?$/),
    command: { hidden: false },
  })
  expect(await loom.view()).toMatchObject({ status: 'waiting', live: { prompts: [name] } })
  await expect(type(loom, name, { line: 'two\nlines' })).rejects.toThrow('one line at a time')
  await type(loom, name, { line: 'Zoë' })
  expect((await asked(loom)).command).toMatchObject({ output: 'Name? Zoë\nHello Zoë\nWord:', hidden: true })
  await type(loom, name, { line: SECRET })
  await asked(loom)
  await type(loom, name, { key: 'end' })
  expect((await asked(loom)).question).toMatch(/Polling$/)
  await type(loom, name, { key: 'interrupt' })
  await loom.next('turn_ended')

  expect(resultsSent()[0]).toMatch(/Hello Zoë\nWord: \n13 in \[hidden\]\nPolling\n\^C\n\[Exit code 130\]/)
  expect(resultsSent()[0]).toMatch(/typed an answer[^]*a hidden answer[^]*Ctrl\+D[^]*Ctrl\+C/)
  await expect(type(loom, name, { line: 'late' })).rejects.toMatchObject({ code: 'not_found' })
  await loom.service.close()
  const files = readdirSync(home, { recursive: true, encoding: 'utf8' }).map((name) => join(home, name))
  const stored = files.filter((path) => statSync(path).isFile()).map((path) => readFileSync(path, 'latin1'))
  expect(JSON.stringify([stored, loom.events, server.requests])).not.toContain(SECRET)
})

test('a client may answer it as any question, and Stop ends it with all its processes', async () => {
  const { loom, workspace, resultsSent } = await atTheWindow()
  await loom.begin([call.shell(`read -p "Go? " go; ${STUBBORN_CHILDREN} read -p "Again? " again`)])
  const { id } = await asked(loom)
  await loom.service.call('sessions.answer', { session_id: loom.id, id, answer: 'yes' })
  expect((await asked(loom)).question).toMatch(/Again\?$/)
  await loom.stop()
  await loom.next('turn_ended')
  expect(stillRunning(workspace)).toEqual([])
  expect((await loom.view()).live.prompts).toEqual([])
  await loom.turn()
  expect(resultsSent()[0]).toMatch(/Go\? yes\n[^]*Again\?[^]*Stopped by the user/)
})

test('a test runner still finds no terminal on its input, and a command that only polls can be typed to', async () => {
  const { loom, resultsSent } = await atTheWindow()
  const polls = 'echo ready; until read -t 0 </dev/tty; do sleep 0.02; done; head -1 /dev/tty | rev'
  await loom.begin([call.shell('[ -t 0 ] || echo single run # vitest')], [call.shell(polls)])
  const ready = () => loom.events.find((each) => each.type === 'tool_output' && each.delta.includes('ready'))
  await vi.waitFor(() => expect(ready()).toBeDefined(), PATIENCE)
  const [running] = (await loom.view()).live.calls
  await type(loom, { call_id: running!.id }, { line: 'stressed' })
  await loom.next('turn_ended')
  expect(resultsSent()).toEqual([expect.stringMatching(/^single run/), expect.stringContaining('desserts')])
})

test('a background job asks after its turn, and the model reads that it was answered', async () => {
  const { loom, resultsSent } = await atTheWindow()
  await loom.turn([call.background(GREET)])
  let asks: string | undefined
  while (asks === undefined) ({ asks } = await loom.next('jobs'))
  expect(asks).toMatch(/ asks: Name\?$/)
  const [job] = (await loom.service.call('jobs.list', { session_id: loom.id })).items
  expect(job).toMatchObject({ state: 'running', takes_input: true, asks: { hidden: false } })
  const read = { name: 'shell_job', arguments: { action: 'read', id: job!.id } }
  await loom.turn([read])
  expect(resultsSent().at(-1)).toContain('[Waiting for input from the user]')

  await type(loom, { call_id: job!.id }, { line: 'Ada' })
  const state = async () => (await loom.service.call('jobs.list', { session_id: loom.id })).items[0]?.state
  await expect.poll(state, PATIENCE).toBe('exited')
  await loom.turn([read])
  expect(resultsSent().at(-1)).toMatch(/typed an answer[^]*Hello Ada\n\[Exited with code 0\]/)
})

test("a subtask's sub-agent asks through its task", async () => {
  const fixture = await createFixture({ permissions: { allow: ['shell_execute'] } })
  const sent = scriptTask(fixture.server, {
    planner: [submitPlan({ id: 'a' })],
    a: [{ calls: [{ name: 'spawn_agent', arguments: { prompt: 'Greet', read_only: false } }] }],
    agent: [{ calls: [call.shell(GREET)] }],
  })
  const task = await TaskDriver.open(fixture, true)
  task.service.attend()
  const create = { goal: 'Greet.', workspace: fixture.workspace, permission_mode: 'auto' } as const
  task.id = (await task.service.call('tasks.create', create)).id
  const { call_id, source } = await task.prompt()
  await expect.poll(async () => (await task.view()).status, PATIENCE).toBe('waiting')
  await task.service.call('input.send', { session_id: source!.session_id, id: call_id, line: 'Ada' })
  await task.ended()
  expect(sent.of('agent').at(-1)?.messages.at(-1)?.text).toContain('Hello Ada')
})
