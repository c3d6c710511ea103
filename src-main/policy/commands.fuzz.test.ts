// These commands are only ever judged. None of them runs.
import fc from 'fast-check'
import { parse } from 'unbash'
import { expect, test } from 'vitest'
import { PermissionMode } from '@shared/permissions'
import { mayAskOnStdin } from '../shell/prompt-signs'
import { damaged, fuzz, type Pump, pumped, pumps, scaled } from '../testing/fuzz'
import { unlessHung } from '../testing/hang-guard'
import { IS_LONG } from '../testing/seeded'
import { inspectCommand } from './commands/inspect-command'
import { decide } from './decide'
import { createBench } from './testing/bench'
import { COMMANDS } from './testing/commands'

const { base, inspect } = createBench()
const MAX_COMMAND = 100_000
const SAMPLES = Object.values(COMMANDS).flat()
const TOKENS = [
  ...'$(){}[]<>|&;`\'"\\*?~!#=\n -/.,:a1',
  ...[
    '$(',
    '${',
    '$((',
    '<(',
    '<<E\n',
    '\nE\n',
    '&&',
    '[[ ',
    ' ]]',
    '{a,b}',
    '$a',
    'a=$a$a;',
    '"$@"',
    'f(){ ',
    ';}',
  ],
  ...[
    'if ',
    ';then ',
    ';fi',
    'for a in ',
    'while ',
    ';do ',
    ';done',
    'case a in a)',
    ';;esac',
    'eval ',
    'sh -c ',
  ],
  ...['ls ', 'echo ', 'cat ', 'cd ', 'sed ', 'awk ', 'find ', 'xargs ', 'env ', 'rg ', 'python3 -c ', 'src'],
]
const LANGUAGES = fc.constantFrom('bash', 'bash', 'bash', 'powershell')

/** Under the widest leave that there is. */
async function judge(command: string, language: 'bash' | 'powershell' = 'bash') {
  const parts = await inspectCommand(base, command, language)
  const request = { tool: 'shell_execute', effects: ['runs', 'writes'], paths: [], command, parts } as const
  const policy = {
    ...base,
    allow: ['shell_execute', 'shell_execute(*)'],
    deny: ['read_file(**/*.secret)', 'shell_execute(npm publish *)'],
  }
  const verdicts = PermissionMode.options.map((mode) => decide({ ...policy, mode }, request).verdict)
  const isUnclear = parts.some(({ concerns }) => concerns.some(({ level }) => level === 'explicit'))
  if (isUnclear && command.trim() !== '*') expect(verdicts).not.toContain('allow')
  mayAskOnStdin(command)
  return verdicts
}

test('a long script that is sound is still read to its end', async () => {
  const turn = 'if [ -n "$a№" ]; then a№="$(pwd)/src"; fi; for f in src/*; do echo "$f" | wc -l; done\n'
  const script = pumped(['', turn, `cat > notes.md <<'E'\n${'A line (of text)\n'.repeat(4000)}E\n`], 72_000)
  const parts = await inspectCommand(base, script, 'bash')
  expect(parts.flatMap(({ concerns }) => concerns)).toEqual([])
})

test('any command gets a decision, and one that cannot be parsed is never allowed unasked', async () => {
  let unparsed = 0
  await fuzz(fc.tuple(damaged(SAMPLES, TOKENS), LANGUAGES), [50, 4000], async ([command, language]) => {
    const verdicts = await judge(command, language)
    if (language !== 'bash' || !parse(command).errors?.length) return
    unparsed++
    expect(verdicts).not.toContain('allow')
    expect((await inspect(command)).effects).toContain('runs')
  })
  expect(unparsed).toBeGreaterThan(0)
})

test('commands that repeat or nest up to the limit neither crash nor hang', () =>
  fuzz(
    fc.tuple(pumps(SAMPLES, TOKENS), LANGUAGES, fc.constantFrom(1000, scaled(MAX_COMMAND))),
    [2, 40],
    ([pump, language, length]) => judge(pumped(pump, length), language),
  ))

const LARGE = `a=xxxxxxxx; ${'a=$a$a; '.repeat(14)}`

/** Each uses up all the work that a command may cause. */
const COSTLY: [string, Pump, string][] = [
  ['a large value in many words', [`${LARGE} echo`, ' $a'], 'ask'],
  ['a large value in many commands', [LARGE, 'b=1;'], 'ask'],
  ['many searches', ['', 'rg a;'], 'ask'],
  ['braces before a long word', [`echo ${'{a,b}'.repeat(9)}`, '{'], 'ask'],
]

test.each<[string, Pump, string]>([
  ...(IS_LONG ? COSTLY : []),
  ['a long name of a variable', ['echo $', 'a'], 'ask'],
  ['substitutions that never close', ['', '"$('], 'ask'],
  ['many variables', ['', 'a№=1 '], 'ask'],
  ['input that doubles in each stage', [`echo a${' | { cat; cat; }'.repeat(28)} | xargs echo #`, 'a'], 'ask'],
  ['long input in many words', ['echo ', 'a', ' | xargs -I % echo ', '%'], 'ask'],
  ['digits in the name of a program', ['', '1', 'a'], 'allow'],
])('%s gets its answer in auto mode', async (_, pump, verdict) => {
  expect((await unlessHung(() => judge(pumped(pump, MAX_COMMAND)))).at(-1)).toBe(verdict)
})
