import { resolve } from 'node:path'
import { expect, test } from 'vitest'
import { decide, type Policy } from './decide'
import type { Request } from './request'
import { plainPolicy } from './testing/plain-policy'

const workspace = resolve('/users/me/project')
const home = resolve('/users/me/.loom')
const base = plainPolicy(workspace, home)

const paths = (...given: string[]) => given.map((path) => resolve(workspace, path))
const read = (path: string): Request => ({ tool: 'read_file', effects: ['reads'], paths: paths(path) })
const edit = (path: string): Request => ({ tool: 'edit_file', effects: ['writes'], paths: paths(path) })
const move = (...both: string[]): Request => ({
  tool: 'move_file',
  effects: ['writes'],
  paths: paths(...both),
})
const run = (command: string): Request => ({ tool: 'shell_execute', effects: ['runs'], paths: [], command })

test.each([
  ['read-only', 'allow', 'deny', 'deny'],
  ['ask', 'allow', 'ask', 'ask'],
  ['auto-edit', 'allow', 'allow', 'ask'],
  ['auto', 'allow', 'allow', 'allow'],
] as const)('in %s mode: reading %s, editing %s, commands %s', (mode, ...verdicts) => {
  const decisions = [read('a'), edit('a'), run('ls')].map((request) => decide({ ...base, mode }, request))
  expect(decisions.map(({ verdict }) => verdict)).toEqual(verdicts)
})

type Case = [string, Partial<Policy>, Request, string]

const auto = { mode: 'auto' } as const

test.each<Case>([
  ['a path outside', { ...auto, allow: ['read_file'] }, read('../other/a'), 'ask'],
  ['a sibling whose name starts alike', auto, edit('../project-2/a'), 'ask'],
  ["the session's own long output", {}, read('../.loom/outputs/1/x.log'), 'allow'],
  ["another session's output", {}, read('../.loom/outputs/2/x.log'), 'ask'],
  [
    "Loom's keys, in a workspace around them",
    { ...auto, workspace: resolve('/users/me') },
    read('../.loom/keys.json'),
    'ask',
  ],
  ['a git hook', auto, edit('sub/.git/hooks/pre-commit'), 'ask'],
  ['.gitignore', auto, edit('.gitignore'), 'allow'],
  ['an allowed path', { allow: ['edit_file(src/**)'] }, edit('src/.hidden/a.ts'), 'allow'],
  ['a path beside the allowed ones', { allow: ['edit_file(src/**)'] }, edit('src/../a.ts'), 'ask'],
  ['a move out of the allowed paths', { allow: ['move_file(src/**)'] }, move('src/a', 'b'), 'ask'],
  ['an allow rule in read-only mode', { mode: 'read-only', allow: ['edit_file'] }, edit('a'), 'deny'],
  [
    'deny against allow',
    { allow: ['read_file'], deny: ['read_file(secrets/**)'] },
    read('Secrets/a'),
    'deny',
  ],
  ...['.env', '*.env', 'sub', 'sub/', './sub', '/sub/.env', resolve(workspace, 'sub/**')].map(
    (pattern): Case => [
      `a deny rule for ${pattern}`,
      { deny: [`read_file(${pattern})`] },
      read('sub/.env'),
      'deny',
    ],
  ),
  ['a deny rule for a folder at the top only', { deny: ['read_file(./sub)'] }, read('other/sub/a'), 'allow'],
  ['a bare name in an allow rule', { allow: ['edit_file(*.md)'] }, edit('docs/a.md'), 'ask'],
  [
    'a move of what may not be edited',
    { ...auto, deny: ['edit_file(lock/**)'] },
    move('lock/a', 'b'),
    'deny',
  ],
  ['a read of what may not be edited', { deny: ['edit_file(lock/**)'] }, read('lock/a'), 'allow'],
  ['an ask rule in auto mode', { ...auto, ask: ['shell_execute(git push*)'] }, run('git push'), 'ask'],
  [
    'the older name of the search',
    { deny: ['search_files'] },
    { ...read('.'), tool: 'ripgrep_search' },
    'deny',
  ],
  ['a command where a sandbox is required', { ...auto, sandbox: 'missing' }, run('ls'), 'deny'],
])('%s', (_, policy, request, verdict) => {
  expect(decide({ ...base, ...policy }, request).verdict).toBe(verdict)
})

test.each([
  ['edits', 'allow', 'ask', 'ask'],
  ['commands', 'ask', 'allow', 'ask'],
  ['web', 'ask', 'ask', 'allow'],
] as const)(
  "a task's leave for %s: editing %s, commands %s, a command's connection %s",
  (kind, ...verdicts) => {
    const grants = { edits: false, commands: false, web: false, [kind]: true }
    const destination = { host: 'example.com', port: 443 }
    const connect: Request = { tool: 'network', effects: ['network'], paths: [], destination }
    const decisions = [edit('a'), run('ls'), connect].map((request) =>
      decide({ ...base, mode: 'ask', grants }, request),
    )
    expect(decisions.map(({ verdict }) => verdict)).toEqual(verdicts)
  },
)
