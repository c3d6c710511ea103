import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'
import type { PermissionMode } from '@shared/permissions'
import { startLoom } from '../../service/testing/driver'
import { call } from '../../service/testing/fixture'
import { tempFolder } from '../../testing/temp'
import { commandFor } from './git-command'

const git = (...args: string[]) => ({ name: 'git_command', arguments: { args } })
const gitIn =
  (cwd: string) =>
  (...args: string[]) =>
    execFileSync('git', args, { cwd, encoding: 'utf8', stdio: 'pipe' }).trim()

async function start(mode: PermissionMode, permissions?: object) {
  const started = await startLoom({ mode, permissions, files: { 'a.txt': 'a\n' } })
  const bare = tempFolder()
  const [local, remote] = [gitIn(started.workspace), gitIn(bare)]
  remote('init', '--bare', '-b', 'main')
  local('init', '-b', 'main')
  local('config', 'user.name', 'Test')
  local('config', 'user.email', 'test@example.com')
  local('add', '.')
  local('commit', '-m', 'Start')
  local('remote', 'add', 'origin', bare)
  return { ...started, local, remote }
}

test('in read-only mode git reads without a question, and cannot commit', async () => {
  const { loom, fixture } = await start('read-only')
  await loom.turn([
    git('git', 'log', '--format=%s'),
    git('commit', '--allow-empty', '-m', 'No'),
    git('log -n 1'),
  ])
  expect(fixture.resultsSent().slice(0, 2)).toEqual([
    'Start\n[Exit code 0]',
    expect.stringContaining('read-only mode'),
  ])
  expect(loom.prompts).toBe(0)
})

test('a commit is asked, its message stays text, and always covers the next one', async () => {
  const { loom, local, fixture } = await start('auto-edit')
  const message = 'It\'s "$(touch x)" `touch x`; *\n\n~ !! \\'
  await loom.begin(
    [git('commit', '--allow-empty', '-m', message)],
    [git('commit', '--allow-empty', '-m', 'Next')],
  )
  const approval = await loom.approval()
  expect(approval.rules).toEqual(['git_command(commit *)'])
  await loom.answer(approval, { approved: true, always: true })
  await loom.next('turn_ended')
  expect([local('log', '-1', '--format=%B', 'HEAD~'), local('log', '-1', '--format=%B')]).toEqual([
    message,
    'Next',
  ])
  expect([loom.prompts, fixture.read('x')]).toEqual([1, undefined])
})

test('in auto mode a push waits for the user, and reaches the remote only once approved', async () => {
  const { loom, local, remote } = await start('auto', { allow: ['git_command', 'shell_execute(git *)'] })
  await loom.begin([call.shell('git push origin main')], [git('push', '-u', 'origin', 'main')])
  await loom.answer(await loom.approval(), { approved: false })
  const second = await loom.approval()
  expect(remote('branch')).toBe('')
  await loom.answer(second, { approved: true })
  await loom.next('turn_ended')
  expect(remote('rev-parse', 'main')).toBe(local('rev-parse', 'HEAD'))
})

test('a rule that names push allows it, but never with force', async () => {
  const { loom, local, remote, fixture } = await start('auto', {
    allow: ['git_command(push *)', 'shell_execute(git push *)'],
  })
  const first = local('rev-parse', 'HEAD')
  await loom.turn([
    git('push', 'origin', 'main'),
    git('commit', '--amend', '-m', 'Rewritten'),
    git('push', 'origin', '+main'),
    call.shell('git push -uf origin main'),
  ])
  expect(fixture.resultsSent().slice(2)).toEqual([
    expect.stringContaining('forced push'),
    expect.stringContaining('forced push'),
  ])
  expect(local('rev-parse', 'HEAD')).not.toBe(first)
  expect([remote('rev-parse', 'main'), loom.prompts]).toEqual([first, 0])
})

test("the shell's deny rule for git holds for git_command, also with a whole command as one item", async () => {
  const { loom, fixture } = await start('auto', { deny: ['shell_execute(git tag *)'] })
  await loom.turn([git('tag', 'v1'), git('tag v1'), git('log | head')])
  expect(fixture.resultsSent()).toEqual([
    expect.stringContaining('rule shell_execute(git tag *)'),
    expect.stringContaining('rule shell_execute(git tag *)'),
    expect.stringContaining('its own item'),
  ])
})

test('arguments are quoted for PowerShell, or refused where it would split them', () => {
  const shell = { kind: 'powershell', name: 'PowerShell 7' } as const
  expect(commandFor(shell, ['git', 'commit', '-m', "it's ’$x", '@{u}'])).toBe(
    "git commit -m 'it''s ’’$x' '@{u}'",
  )
  expect(() => commandFor({ ...shell, name: 'Windows PowerShell 5.1' }, ['git', 'a" --force "'])).toThrow(
    'double quote',
  )
})

test.each(['auto', 'off'])(
  'with the sandbox %s, a script cannot push unasked, but between repositories of its own',
  async (sandbox) => {
    const { loom, fixture, remote } = await start('auto', { sandbox })
    const own = tempFolder()
    fixture.write('release.sh', 'git push origin main')
    fixture.write(
      'test.sh',
      `git clone -q . ${own}/a && git init -q --bare ${own}/b && git -C ${own}/a push ../b main`,
    )
    await loom.turn([call.shell('sh release.sh'), call.shell('sh test.sh')])
    expect(fixture.resultsSent()).toEqual([
      expect.stringContaining('Loom stopped this push, which needs permission'),
      expect.stringMatching(/new branch[^]*Exit code 0/),
    ])
    expect(remote('branch')).toBe('')

    await loom.begin([call.shell('git push --dry-run origin main && sh release.sh')])
    await loom.answer(await loom.approval(), { approved: true })
    await loom.next('turn_ended')
    expect(remote('branch')).toBe('* main')
  },
)
