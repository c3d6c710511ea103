import { existsSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { kit, SPAWNS, stillRunning, toolSource } from '../../processes/bundled/testing/source'
import { tempFolder } from '../../testing/temp'
import { type Driver, startLoom } from '../testing/driver'
import { startTask } from '../testing/task-driver'
import { submitPlan } from '../testing/task-script'

const use = (name: string, args: object = {}) => ({ name, arguments: args })
const WRITE = `fs.writeFileSync('made.txt', 'new'); return 'Made it.'`
const SCHEMA = {
  type: 'object',
  properties: { total: { type: 'number', minimum: 0 }, note: { type: 'string', minLength: 2, 'x-own': 1 } },
  required: ['total'],
}
const withSchema = (effects: string) => `${effects}, parameters: ${JSON.stringify(SCHEMA)}`

/** The first lines of live output. Progress of the first snapshot may come before them. */
async function printed(loom: Driver): Promise<string> {
  return (await loom.next('tool_output')).delta || printed(loom)
}

test('the model is sent the schema as written, and the tool gets its arguments and its places', async () => {
  const body = `console.log('\\x1b[1mWorking'); return { args, ...context, signal: context.signal.aborted, cwd: process.cwd(), big: 2n }`
  const { loom, server, home, workspace, resultsSent } = await startLoom(
    kit({ 'a.js': toolSource('price', body, withSchema('effects: []')) }),
  )
  await loom.turn([use('price', { total: '12' }), use('price', { total: -1 })])
  expect(server.requests[0]?.body.tools).toContainEqual({
    type: 'function',
    function: { name: 'price', description: 'The tool price.', parameters: SCHEMA },
  })
  const [good = '', bad] = resultsSent()
  const packageDir = join(home, 'processes/kit')
  expect(JSON.parse(good)).toEqual({
    args: { total: 12 },
    workspace,
    packageDir,
    signal: false,
    cwd: workspace,
    big: '2',
  })
  expect(bad).toMatch(/do not fit price\. total: Too small/)
  expect(await printed(loom)).toBe('Working\n')
  expect(await loom.next('tool_started')).toMatchObject({ title: 'Use price: total 12' })
  expect(loom.prompts).toBe(0)
})

test('declared effects ask, with the package and the arguments, and "always" holds', async () => {
  const { loom, read } = await startLoom(kit({ 'a.js': toolSource('make', WRITE, withSchema('x: 0')) }))
  await loom.begin([use('make', { total: 1 })], [use('make', { total: 2 })])
  const approval = await loom.approval()
  expect(approval).toMatchObject({
    reason:
      'make, a tool of the package "kit", may change files, run programs and reach the network. That needs approval in ask mode.',
    rules: ['make'],
  })
  expect(JSON.stringify(approval.preview)).toMatch(
    /Package: kit \(tools\/a\.js\).*outside the sandbox.*total: 1/,
  )
  expect(read('made.txt')).toBeUndefined()
  await loom.answer(approval, { approved: true, always: true })
  await loom.next('turn_ended')
  expect([loom.prompts, read('made.txt')]).toEqual([1, 'new'])
})

test.each([
  ['a deny rule', { permissions: { deny: ['make'] } }, /rule make forbids/],
  ['read-only mode', { mode: 'read-only' as const }, /read-only mode/],
  ['a hook', { hooks: { before_tool: [{ match: 'make', command: 'echo No; exit 2' }] } }, /hook blocked/],
  [
    'a required sandbox',
    { permissions: { sandbox: 'required' } },
    /"required", and make.*outside the sandbox/,
  ],
])('%s stops the call', async (_, options, reason) => {
  const tools = kit({ 'a.js': toolSource('make', WRITE, `effects: ['writes']`) })
  const { loom, read, resultsSent } = await startLoom({ ...tools, mode: 'auto', ...options })
  await loom.turn([use('functions.Make')])
  expect(resultsSent()).toEqual([expect.stringMatching(reason)])
  expect(read('made.txt')).toBeUndefined()
})

test('what a tool changes is undone, although it claims only to read, and its calls keep their order', async () => {
  const body = `const before = fs.readFileSync('a.txt', 'utf8')
await new Promise((resolve) => setTimeout(resolve, 50))
fs.writeFileSync('a.txt', before + '!')`
  const { loom, read } = await startLoom({
    ...kit({ 'a.js': toolSource('look', body, `effects: ['reads']`), 'b.js': toolSource('sum', WRITE) }),
    files: { 'a.txt': 'mine' },
  })
  await loom.turn([use('look'), use('look'), use('sum')])
  expect([read('a.txt'), read('made.txt'), loom.prompts]).toEqual(['mine!!', 'new', 0])
  await loom.undo({ turn: 1 })
  expect([read('a.txt'), read('made.txt')]).toEqual(['mine', undefined])
})

test('each way to fail is one failed call, and the next works', async () => {
  const body = `switch (args.how) {
  case 'throw': console.error('So far'); return null.length
  case 'exit': return process.exit(7)
  case 'later': return new Promise(() => setTimeout(() => Promise.reject(new Error('Lost'))))
  case 'huge': return 'x'.repeat(2e6)
  default: return 0 }`
  const { loom, resultsSent } = await startLoom(
    kit({
      'a.js': toolSource(
        'fail',
        body,
        `effects: [], parameters: { properties: { how: { type: 'string' } } }`,
      ),
      'b.js': toolSource('spin', 'for (;;);', 'effects: [], timeout_seconds: 0.3'),
    }),
  )
  await loom.turn([
    use('spin'),
    ...['throw', 'exit', 'later', 'huge', 'not'].map((how) => use('fail', { how })),
  ])
  expect(resultsSent()).toEqual([
    expect.stringMatching(/took more than 0.3 s, and was ended\.\n.*timeout_seconds/),
    expect.stringMatching(
      /^fail, a tool of the package "kit", failed\. TypeError: .*\(tools\/a\.js:8\)\.\nIts last output:\nSo far$/,
    ),
    expect.stringContaining('exited with code 7'),
    expect.stringContaining('failed. Lost'),
    expect.stringContaining('has 2000000 characters, and the limit is 1000000'),
    '0',
  ])
})

test('Stop aborts the signal and then ends all that the tool started', async () => {
  const body = `context.signal.onabort = () => fs.writeFileSync('stopped', 'yes'); ${SPAWNS}
await new Promise((resolve) => context.signal.addEventListener('abort', resolve))`
  const { loom, read } = await startLoom(kit({ 'a.js': toolSource('wait', body) }))
  await loom.begin([use('wait')])
  const pids: number[] = JSON.parse(await printed(loom))
  expect(await stillRunning(pids)).toHaveLength(3)
  await loom.stop()
  expect(await loom.next('turn_ended')).toMatchObject({ status: 'interrupted' })
  expect([read('stopped'), await stillRunning(pids)]).toEqual(['yes', []])
})

test('Stop does not wait for a tool that hangs on import, and ends it', async () => {
  const pid = join(tempFolder(), 'pid')
  const hangs = `${toolSource('a', '')}fs.writeFileSync(${JSON.stringify(pid)}, String(process.pid)); for (;;);`
  const { loom, server } = await startLoom(kit({ 'a.js': hangs }))
  const refused = expect(loom.send('Go')).rejects.toThrow('stopped before it began')
  await expect.poll(() => existsSync(pid) && readFileSync(pid, 'utf8')).toBeTruthy()
  await loom.stop()
  await refused
  expect([await stillRunning([Number(readFileSync(pid, 'utf8'))]), server.requests]).toEqual([[], []])
})

test('a call whose package another Loom has removed says so', async () => {
  const { loom, home, resultsSent } = await startLoom(kit({ 'a.js': toolSource('make', WRITE, '') }))
  await loom.begin([use('make')])
  const approval = await loom.approval()
  rmSync(join(home, 'processes/kit'), { recursive: true })
  await loom.answer(approval, { approved: true })
  await loom.next('turn_ended')
  expect(resultsSent()).toEqual([expect.stringMatching(/did not run.*"kit" has been removed or changed/)])
})

test('a taken name and a Python tool are skipped, and stop the process only where it requires them', async () => {
  const tools = { 'a.js': toolSource('read_file', `return 'Mine'`), 'score.py': 'print(1)' }
  const { loom, workspace, resultsSent } = await startLoom({ ...kit(tools), files: { 'a.txt': 'Real' } })
  await loom.turn([use('read_file', { path: 'a.txt' })])
  expect(resultsSent()).toEqual([expect.stringContaining('Real')])
  expect((await loom.service.call('processes.active', { workspace })).warnings).toEqual([
    expect.stringMatching(/tools\/a\.js of the package "kit".*Loom's built-in tool read_file.*kit_read_file/),
    expect.stringContaining('written in Python'),
  ])

  const strict = await startLoom({ ...kit(tools, { tools: { required: ['score'] } }), process: {} })
  await expect(
    strict.loom.service.call('processes.use', { workspace: strict.workspace, process: 'kit' }),
  ).rejects.toThrow(/requires the tool score.*written in Python/)
})

test("a subtask uses a tool from the task's own copy, as far as the task's leave goes", async () => {
  const imports = join(tempFolder(), 'imports')
  const counted = `fs.appendFileSync(${JSON.stringify(imports)}, '1')`
  const tools = {
    'a.js': toolSource('make', `fs.writeFileSync('made.txt', context.packageDir)`, `effects: ['writes']`),
    'b.js': toolSource('post', `return 'Sent'`, `effects: ['network']`) + counted,
  }
  const { task, sent, read, home } = await startTask(
    { planner: [submitPlan({ id: 'a' })], a: [{ calls: [use('make'), use('post')] }] },
    { ...kit(tools), request: { permission_mode: 'ask', grants: { edits: true } } },
  )
  await task.ended()
  expect(read('made.txt')).toBe(join(home, 'task-packages', task.id))
  expect(sent.of('a')[1]?.messages.at(-1)?.text).toMatch(
    /post.*may reach the network.*Nobody is there to ask/,
  )
  expect(readFileSync(imports, 'utf8')).toBe('1')
})

test("a workspace's tool that changes while the user decides runs only once it is trusted again", async () => {
  const file = 'loom-processes/own/tools/a.js'
  const source = (body: string) => toolSource('make', body, `effects: ['writes']`)
  const { loom, workspace, read, write, resultsSent } = await startLoom({
    files: { 'loom-processes/own/process.yaml': 'name: own', [file]: source('') },
    process: { default: 'own' },
  })
  async function trust() {
    const { digest } = await loom.service.call('trust.get', { workspace })
    await loom.service.call('trust.accept', { workspace, digest })
  }
  await trust()
  await loom.begin([use('make'), use('make')])
  const approval = await loom.approval()
  write(file, source(WRITE))
  await loom.answer(approval, { approved: true })
  const second = await loom.approval()
  expect(read('made.txt')).toBeUndefined()
  await trust()
  await loom.answer(second, { approved: true })
  await loom.next('turn_ended')
  expect(resultsSent()).toEqual([expect.stringContaining('have changed since they were trusted'), 'Made it.'])
})
