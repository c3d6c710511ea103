import { resolve } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Rule } from '@shared/permissions'
import { damaged, fuzz, type Pump, pumped, pumps, scaled } from '../testing/fuzz'
import { unlessHung } from '../testing/hang-guard'
import { decide, type Policy } from './decide'
import type { Request } from './request'
import { ruleWarnings } from './rules'
import { plainPolicy } from './testing/plain-policy'

const base = plainPolicy(resolve('/project'), resolve('/loom'))
const PATTERNS = [
  ...['src/**/*.{ts,js}', '~/notes/[a-c]?.md', '=a (1).txt', '+(a|b)/!(c)', 'npm test -- --watch*'],
  ...['https://*.example.com:8080/a/*', 'domain:[::1]', '*'],
]
const TOKENS = [...'*?[]{}()|,!+@/\\.=~:-a ', '**', '**/', '..', '[[:alpha:]]', '{1..9}', '%2', '://']
const TOOLS = fc.constantFrom('edit_file', 'shell_execute', 'web_fetch', 'mcp__*')

/** A call that the tool's rules are about, and that is asked in ask mode. */
function callFor(tool: string, subject: string): Request {
  const call = { tool, paths: [] }
  if (tool === 'edit_file')
    return { tool, effects: ['writes'], paths: [resolve(base.workspace, `src/${subject}`)] }
  if (tool === 'web_fetch') {
    const url = new URL(`https://a.example.com/a/${subject}`).href
    return { ...call, effects: ['network'], destination: { host: 'a.example.com', port: 443, url } }
  }
  if (tool === 'mcp__*') {
    const mcp = { server: 'a', tool: subject, isRemote: true, paths: [subject] }
    return { ...call, tool: 'mcp__a__b', effects: ['writes'], mcp }
  }
  const [command, spellings] = [`npm ${subject}`, [['npm', ...subject.split(' ')]]]
  const part = { text: command, outer: [], spellings, plain: true, touches: [], concerns: [] }
  return { ...call, effects: ['runs'], command, parts: [{ ...part, need: 'run' }] }
}

function verdictsOf(tool: string, pattern: string, subject: string): Record<'allow' | 'deny', string> {
  const rules = [`${tool}(${pattern})`].filter((rule) => Rule.safeParse(rule).success)
  const verdict = (policy: Partial<Policy>) => decide({ ...base, ...policy }, callFor(tool, subject)).verdict
  ruleWarnings(rules, ['edit_file'])
  return { allow: verdict({ allow: rules }), deny: verdict({ allow: [tool], deny: rules }) }
}

test('any rule gives a decision, and "always" allows the call that it was made for', async () => {
  const seen = new Set<string>()
  const subjects = damaged(['a.ts', 'test -- --watch', 'a (1).txt'], TOKENS)
  await fuzz(
    fc.tuple(TOOLS, damaged(PATTERNS, TOKENS), subjects),
    [120, 10_000],
    ([tool, pattern, subject]) => {
      for (const verdict of Object.values(verdictsOf(tool, pattern, subject))) seen.add(verdict)
      const asked = decide(base, callFor(tool, subject))
      if (asked.verdict !== 'ask' || asked.always.length === 0) return
      expect(decide({ ...base, allow: asked.always }, callFor(tool, subject)).verdict).toBe('allow')
    },
  )
  expect(seen.size).toBe(3)
})

test('patterns and subjects that repeat or nest neither crash nor hang', () => {
  const lengths = fc.constantFrom(250, 1000, scaled(100_000))
  const long = fc.tuple(pumps(PATTERNS, TOKENS), lengths)
  return fuzz(fc.tuple(TOOLS, long, long), [3, 300], ([tool, pattern, subject]) =>
    verdictsOf(tool, pumped(...pattern), pumped(...subject)),
  )
})

test.each<[string, Pump, number]>([
  ['backtracks without end', ['src/', '*a', 'b'], 40],
  ['is too long to compile', ['src/', 'a'], 70_000],
])('a path rule that %s forbids, and does not allow', async (_, pump, length) => {
  const verdicts = await unlessHung(() => verdictsOf('edit_file', pumped(pump, length), 'a'.repeat(200)))
  expect(verdicts).toEqual({ allow: 'ask', deny: 'deny' })
})

test('a command rule that is too long to try on each part forbids', async () => {
  const [pattern, command] = [pumped(['x', '*/'], 100_000), pumped(['', '(a№)'], 100_000)]
  expect(await unlessHung(() => verdictsOf('shell_execute', pattern, command))).toMatchObject({
    deny: 'deny',
  })
})

test('a path rule with many wildcards still tells paths apart', () => {
  const verdicts = (name: string) => verdictsOf('edit_file', '**/*[0-9]*[0-9]*[0-9]*[0-9]*.+(log|txt)', name)
  expect(verdicts('2030.log')).toEqual({ allow: 'allow', deny: 'deny' })
  expect(verdicts('203.log')).toEqual({ allow: 'ask', deny: 'allow' })
})
