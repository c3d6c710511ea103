import { spawnSync } from 'node:child_process'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { PermissionMode } from '@shared/permissions'
import { quoted } from './commands/computed'
import { type Decision, decide } from './decide'
import { createBench } from './testing/bench'
import { COMMANDS } from './testing/commands'

const { base, inspect, judge, workspace } = createBench()

const answer = (decision: Decision) =>
  decision.verdict === 'ask' && decision.guarded ? 'guard' : decision.verdict

describe.each([
  // In read-only, ask, auto-edit and auto mode, and in ask mode where a rule allows every command.
  ['reads', 'allow allow allow allow allow'],
  ['edits', 'deny ask allow allow allow'],
  ['runs', 'deny ask ask allow allow'],
  ['readsSecrets', 'guard guard guard guard guard'],
  ['guarded', 'deny guard guard guard guard'],
  ['doubtful', 'deny ask ask ask ask'],
  ['refused', 'deny deny deny deny deny'],
] as const)('%s: %s', (kind, expected) => {
  test.each(COMMANDS[kind])('%s', async (command) => {
    const request = await inspect(command)
    const policies = [
      ...PermissionMode.options.map((mode) => ({ ...base, mode })),
      { ...base, allow: ['shell_execute'] },
    ]
    const decisions = policies.map((policy) => decide(policy, request))
    expect(decisions.map(answer).join(' ')).toBe(expected)
    expect(request.effects).toEqual(kind.startsWith('reads') ? ['reads'] : ['runs', 'writes'])

    for (const [index, decision] of decisions.entries()) {
      if (decision.verdict !== 'ask') continue
      const policy = policies[index] ?? base
      const after = decide({ ...policy, allow: [...policy.allow, ...decision.always] }, request)
      if (decision.guarded) expect(decision.always).toEqual([])
      else expect(after.verdict, `after always ${decision.always.join(', ')}`).toBe('allow')
    }
  })
})

test('joining another part never makes the answer laxer', async () => {
  const strictness = (decision: Decision) => ['allow', 'ask', 'guard', 'deny'].indexOf(answer(decision))
  const { doubtful: _, ...parsed } = COMMANDS
  const command = fc.constantFrom(
    ...Object.values(parsed)
      .flat()
      .filter((each) => !each.endsWith('\nif')),
  )
  const join = fc.constantFrom('\n', ' && ', ' || ', ' | ', ' & ', '; ')
  await fc.assert(
    fc.asyncProperty(
      command,
      join,
      command,
      fc.constantFrom(...PermissionMode.options),
      async (a, by, b, mode) => {
        const joined = strictness(await judge(`(${a}\n)${by}(${b}\n)`, { mode }))
        for (const alone of [a, b])
          expect(joined).toBeGreaterThanOrEqual(strictness(await judge(alone, { mode })))
      },
    ),
    { seed: 4, numRuns: 120 },
  )
})

test('words are expanded as bash expands them', async () => {
  const piece = fc.constantFrom(
    'a',
    'src/',
    '*',
    '?',
    '.ts',
    '.e',
    '[ab]',
    '[!a]',
    '{a,b}',
    '{1..3}',
    '{,x}',
    '{',
    '}',
    ',',
    "'*'",
    '"a b"',
    "''",
    '\\ ',
    '\\*',
    '\\\n',
    '$v',
    '"$v"',
    '$g',
    "$'\\x41'",
    '~',
    '/',
    'docs/',
    '#',
  )
  const word = fc
    .array(piece, { minLength: 1, maxLength: 4 })
    .map((pieces) => pieces.join(''))
    .filter((text) => !/\$[vg](\\\n)*[\w{]|^(\\\n)*(\/|~(?!\/|$))/.test(text))
  await fc.assert(
    fc.asyncProperty(word, async (text) => {
      const command = `v='x  y'; g='src/*'; printf '%s\\0' - ${text}`
      const real = spawnSync('bash', ['-c', command], {
        cwd: workspace,
        encoding: 'utf8',
        env: { ...process.env, LC_ALL: 'C' },
      })
      const words = (await inspect(command)).parts?.at(-1)?.spellings[0]
      expect(words?.slice(2)).toEqual(real.stdout.split('\0').slice(0, -1))
    }),
    { seed: 4, numRuns: 200 },
  )
})

test('any text gets a decision, and any quoted words stay those words', async () => {
  const unit = fc.constantFrom(
    ...'$(){}[]<>|&;`\'"\\*?~!#=\n -/.,:@%a1\0é',
    'ls',
    'git ',
    'cd ',
    'rg ',
    'sh -c ',
    'find ',
  )
  await fc.assert(
    fc.asyncProperty(fc.string({ unit, maxLength: 20 }), async (text) => {
      expect((await judge(text)).verdict).toMatch(/allow|ask|deny/)
      const words = ['run', text.replaceAll('\0', '')]
      expect((await inspect(quoted(words))).parts?.map(({ spellings }) => spellings[0])).toEqual([words])
    }),
    { seed: 4, numRuns: 300 },
  )
})

test.each([
  ['nesting', `${'$('.repeat(5000)}ls${')'.repeat(5000)}`],
  ['wrappers', `${'env '.repeat(5000)}ls`],
  ['a doubling variable', `a=xx; ${'a=$a$a; '.repeat(60)}`],
  ['a pattern that backtracks', `ls ${'*a'.repeat(40)}b`],
  [
    'loops',
    `${'for a in {1..50}; do '.repeat(3)}f() { a=1; }; ${'while [[ a ]]; do a=$a.; '.repeat(30)}${'done; '.repeat(33)}`,
  ],
  ['length', 'ls; '.repeat(30_000)],
])('a command past the limits of %s is asked in auto mode', async (_, command) => {
  expect(await judge(command, { mode: 'auto' })).toMatchObject({ verdict: 'ask' })
})

test('the question names the part or the file that causes it, and the way out', async () => {
  expect(await judge('ls && npm install && git status')).toMatchObject({
    reason: 'Commands need approval in ask mode, and no rule allows `npm install`.',
  })
  expect(await judge('ls; grep -r TOKEN .')).toMatchObject({
    reason: expect.stringMatching(/^`grep -r TOKEN \.` reaches \.env, deploy\/server\.key\..*ripgrep_search/),
  })
})

test.each([
  ["python3 - <<'E'\nprint(1)\nE", "python3 - <<'E'\nprint(2)\nE"],
  ["echo 'select 1' | sqlite3 a.db", "echo 'drop table a' | sqlite3 a.db"],
  ['cd src && rm -f *.md', 'rm -f *.md'],
])('"always" for %j does not allow %j', async (command, other) => {
  const decision = await judge(command)
  const allow = decision.verdict === 'ask' ? decision.always : []
  expect([await judge(command, { allow }), await judge(other, { allow })]).toMatchObject([
    { verdict: 'allow' },
    { verdict: 'ask', guarded: false },
  ])
})

test.each([
  ['npx vitest run src/a.ts', 'allow'],
  ['python3 -m pytest -q src', 'allow'],
  ['node src/a.ts', 'allow'],
  ['./src/a.ts', 'allow'],
  ['node fix.js src/a.ts', 'deny'],
  ['pytest --junitxml src/a.ts', 'deny'],
  ['npx prettier --write src', 'deny'],
])('where a rule forbids edits in src, %s is given %s', async (command, verdict) => {
  expect(await judge(command, { mode: 'auto', deny: ['edit_file(src/**)'] })).toMatchObject({ verdict })
})
