import { appendFileSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import type { Approval } from '@shared/prompts'
import { tempFolder } from '../../testing/temp'
import { Driver, startLoom } from '../testing/driver'
import { call } from '../testing/fixture'

async function asks(loom: Driver, command: string): Promise<boolean> {
  loom.service.subscribe((event) => {
    if (event.type === 'prompt') void loom.answer(event.prompt as Approval, { approved: false })
  })
  await loom.turn([call.shell(command)])
  return loom.prompts > 0
}

test.each([
  ['session', [true, true]],
  ['workspace', [false, true]],
  ['user', [false, false]],
] as const)(
  '"always" at the %s level stores the rule that it showed, and holds that far',
  async (level, expected) => {
    const { loom, fixture } = await startLoom()
    await loom.begin([call.shell('ls && mkdir -p made')], [call.shell('mkdir -p made')])
    const approval = await loom.approval()
    expect(approval.rules).toEqual(['shell_execute(mkdir -p made)'])
    await loom.answer(approval, { approved: true, always: true, level })
    await loom.next('turn_ended')
    const rules = await loom.rules()
    expect(rules).toMatchObject([{ level, verdict: 'allow', rule: approval.rules[0], removable: true }])

    const others = [await Driver.open(fixture), await Driver.open({ ...fixture, workspace: tempFolder() })]
    expect([await asks(others[0]!, 'mkdir -p made'), await asks(others[1]!, 'mkdir -p made')]).toEqual(
      expected,
    )
    await loom.service.call('rules.remove', { id: rules[0]!.id })
    expect(await loom.rules()).toEqual([])
  },
)

test('a deny rule at any level beats an allow rule at any other, and a fork keeps it', async () => {
  const { loom, fixture, read } = await startLoom({
    permissions: { allow: ['write_file'], deny: ['write_file(u)'] },
  })
  const session_id = loom.id
  await loom.service.call('rules.add', {
    session_id,
    level: 'session',
    verdict: 'allow',
    rule: 'write_file(u)',
  })
  await loom.service.call('rules.add', {
    session_id,
    level: 'session',
    verdict: 'deny',
    rule: 'write_file(s)',
  })
  await loom.service.call('rules.add', {
    session_id,
    level: 'workspace',
    verdict: 'deny',
    rule: 'write_file(w)',
  })
  const fork = await Driver.open(fixture, await loom.service.call('sessions.fork', { session_id }))
  await fork.turn(['u', 's', 'w', 'free'].map((name) => call.write(name, name)))
  expect(['u', 's', 'w', 'free'].map((name) => read(name))).toEqual([undefined, undefined, undefined, 'free'])
})

test('a deny rule that is added while the dialog is open still wins', async () => {
  const { loom, read } = await startLoom()
  await loom.begin([call.write('a', 'a')])
  const approval = await loom.approval()
  await loom.service.call('rules.add', { level: 'user', verdict: 'deny', rule: 'write_file' })
  await loom.answer(approval, { approved: true })
  await loom.next('turn_ended')
  expect(read('a')).toBeUndefined()
})

test("the user's own command is judged and recorded for what it is", async () => {
  const { loom, read } = await startLoom({
    files: { '.env': 'A=1' },
    permissions: { deny: ['shell_execute(rm *)'] },
  })
  await loom.begin([call.shell('cat .env')])
  await loom.answer(await loom.approval(), { approved: true, edited: 'rm .env' })
  const again = await loom.approval()
  expect(again.reason).toMatch(/cannot be used.*forbids/)
  await loom.answer(again, { approved: true, edited: 'touch made' })
  await loom.next('turn_ended')
  expect([read('.env'), await loom.changes()]).toMatchObject(['A=1', [{ path: 'made' }]])
})

test('adding and removing a rule of the user keeps the comments in the list, and a rule for no tool is refused', async () => {
  const { loom, home } = await startLoom()
  const path = join(home, 'config.yaml')
  appendFileSync(path, 'permissions:\n  deny:\n    # Payroll\n    - read_file(pay/**) # by law\n')
  const before = readFileSync(path, 'utf8')
  const add = (rule: string) => loom.service.call('rules.add', { level: 'user', verdict: 'deny', rule })
  await add('shell_execute(echo "a: b" #c)')
  const added = (await loom.rules())[1]!
  expect(added.rule).toBe('shell_execute(echo "a: b" #c)')
  await loom.service.call('rules.remove', { id: added.id })
  expect(readFileSync(path, 'utf8')).toBe(before)
  await expect(add('shell_exec')).rejects.toThrow('Did you mean shell_execute?')
})

test('the audit says who or which rule decided each call, and what came of it', async () => {
  const permissions = { allow: ['write_file(ok*)'], deny: ['delete_file'] }
  const { loom } = await startLoom({ permissions, files: { a: 'a' } })
  await loom.begin(
    [call.read('a'), call.read('missing')],
    [call.write('ok', '1'), call.delete('a'), call.shell('touch b c'), call.write('no', '1')],
  )
  await loom.answer(await loom.approval(), { approved: true })
  await loom.answer(await loom.approval(), { approved: false, reason: 'Not that' })
  await loom.next('turn_ended')
  const audit = await loom.audit()
  expect(
    audit
      .slice(0, 2)
      .map(({ arguments: given, outcome }) => `${given} ${outcome}`)
      .sort(),
  ).toEqual(['{"path":"a"} ok', '{"path":"missing"} error'])
  expect(audit.slice(1)).toMatchObject([
    { tool: 'read_file', decided_by: ['Allowed: reading is free'] },
    { decided_by: ['Allowed: rule write_file(ok*)'], outcome: 'ok', changes: 1, problem: null },
    { decided_by: ['Denied: rule delete_file'], outcome: 'denied', changes: 0 },
    { decided_by: ['Allowed: the user'], arguments: '{"command":"touch b c"}', changes: 2 },
    { decided_by: ['Denied: the user'], problem: expect.stringContaining('Not that') },
  ])
  const first = await loom.service.call('audit.list', { session_id: loom.id, limit: 4 })
  const rest = await loom.service.call('audit.list', { session_id: loom.id, cursor: first.next_cursor! })
  expect([...first.items, ...rest.items].reverse()).toEqual(audit)
})

test.each([
  [call.shell('touch a'), 'touch  "b c"', call.shell('touch  "b c"')],
  [
    { name: 'git_command', arguments: { args: ['init', 'a'] } },
    'git init "b c"',
    { name: 'git_command', arguments: { args: ['init', 'b c'] } },
  ],
  [
    { name: 'shell_execute', arguments: { command: 'touch a', unsandboxed: true } },
    'touch b',
    { name: 'shell_execute', arguments: { command: 'touch b', unsandboxed: true } },
  ],
])('"always" for a command that the user edited covers that command: %j', async (first, edited, next) => {
  const { loom } = await startLoom()
  await loom.begin([first], [next], [first])
  await loom.answer(await loom.approval(), { approved: true, always: true, edited })
  await loom.answer(await loom.approval(), { approved: false })
  await loom.next('turn_ended')
  expect((await loom.audit()).map(({ outcome }) => outcome)).toEqual(['ok', 'ok', 'denied'])
})

test('a file that a rule closes cannot be moved out of its reach with its folder', async () => {
  const files = { 'hr/pay/2026.csv': 'salaries' }
  const { loom, read } = await startLoom({
    mode: 'auto',
    files,
    permissions: { deny: ['read_file(hr/pay/**)'] },
  })
  await loom.turn([call.move('hr', 'open'), call.delete('hr')])
  expect(read('hr/pay/2026.csv')).toBe('salaries')
})

test('an AGENTS.md that is a link to a sensitive file is not sent', async () => {
  const { loom, workspace, server } = await startLoom({ files: { '.env': 'TOKEN=hunter2' } })
  symlinkSync('.env', join(workspace, 'AGENTS.md'))
  await loom.turn()
  expect(JSON.stringify(server.requests[0]?.body)).not.toContain('hunter2')
  expect(loom.notices).toMatchObject([{ text: expect.stringContaining('may hold secrets') }])
})

test('in the sandbox, grep -r passes by a hidden file with no question', async () => {
  const files = { '.env': 'TOKEN=hunter2', 'api/.env': 'TOKEN=hunter2', 'a.ts': 'env.TOKEN' }
  const { loom, resultsSent } = await startLoom({ files })
  await loom.turn([call.shell('grep -rn TOKEN .')])
  expect(resultsSent()).toEqual([expect.stringContaining('a.ts:1:env.TOKEN')])
  expect(resultsSent()[0]).not.toContain('hunter2')
})
