import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Rule } from '@shared/permissions'
import { hookMatches } from '../hooks/match'
import { decide, type Policy } from './decide'
import type { Request } from './request'
import { aliasOf, fullName, type McpName } from './rule-names'

const BASE: Policy = {
  ...{ mode: 'ask', allow: [], ask: [], deny: [], sandbox: 'off' },
  ...{ workspace: '/work', home: '/home', outputFolder: '/home/outputs' },
}

function requestOf(name: McpName, { reads = false, isRemote = false, paths = [] as string[] } = {}): Request {
  const effects = reads ? (['reads', 'network'] as const) : (['reads', 'writes', 'network'] as const)
  return { tool: aliasOf(name), effects, paths: [], foreign: 'a server', mcp: { ...name, isRemote, paths } }
}

const verdict = (policy: Partial<Policy>, request: Request) => decide({ ...BASE, ...policy }, request).verdict

const word = fc
  .array(fc.constantFrom('a', 'B', '_', '__', '.', '-', '/', '漢', 'x'.repeat(30)), {
    minLength: 1,
    maxLength: 4,
  })
  .map((pieces) => pieces.join(''))
const name = fc.record({ server: word, tool: word })
const RUNS = { seed: 8, numRuns: 200 }

test('a plain name stays, and an alias is the same in every version', () => {
  expect(aliasOf({ server: 'notes', tool: 'find-all_2' })).toBe('mcp__notes__find-all_2')
  expect(aliasOf({ server: 'notes', tool: 'page.find' })).toBe('mcp__notes__page_find_h82475427')
})

test('every provider takes each alias, and no two tools share one, even where one is named after another', () => {
  const property = fc.property(fc.uniqueArray(name, { selector: JSON.stringify, minLength: 30 }), (names) => {
    const mimics = names.flatMap((each) => {
      const [, server = '', tool = ''] = /^mcp__(.*?)__(.*)$/.exec(aliasOf(each)) ?? []
      return aliasOf(each) === fullName(each) ? [] : [{ server, tool }]
    })
    const aliases = [...names, ...mimics].map(aliasOf)
    expect(aliases.filter((alias) => !/^mcp__[\w-]{1,59}$/.test(alias))).toEqual([])
    expect(new Set(aliases).size).toBe(aliases.length)
  })
  fc.assert(property, { ...RUNS, numRuns: 50 })
})

test('each way to name a tool holds in a deny rule, an allow rule and a hook', () => {
  const property = fc.property(name, (each) => {
    const request = requestOf(each)
    for (const rule of [aliasOf(each), fullName(each), `mcp__${each.server}`, `mcp__${each.server}__*`]) {
      expect(Rule.safeParse(rule).success).toBe(true)
      expect(verdict({ mode: 'auto', allow: [aliasOf(each)], deny: [rule] }, request)).toBe('deny')
      expect(verdict({ allow: [rule] }, request)).toBe('allow')
      expect(hookMatches({ match: rule, command: 'true', timeout: 1 }, request, '/work')).toBe(true)
    }
  })
  fc.assert(property, RUNS)
})

const SAVE = { server: 'my.notes', tool: 'page.save' }
const all = { edits: true, commands: true, web: true }

test.each<[string, Partial<Policy>, Request, string]>([
  ['a rule as other agents spell it', { deny: ['mcp__my_notes__page_save'] }, requestOf(SAVE), 'deny'],
  ['a look-alike that is allowed', { allow: ['mcp__my_notes__page_save'] }, requestOf(SAVE), 'ask'],
  ['a longer name of a server', { allow: ['mcp__a__*'] }, requestOf({ server: 'a__b', tool: 'c' }), 'ask'],
  ['another server', { mode: 'auto', deny: ['mcp__my', 'mcp__my__*'] }, requestOf(SAVE), 'allow'],
  ['an ask rule', { mode: 'auto', ask: ['mcp__*__page.*'] }, requestOf(SAVE), 'ask'],
  ['a claim to read', {}, requestOf(SAVE, { reads: true }), 'ask'],
  ['auto-edit', { mode: 'auto-edit' }, requestOf(SAVE), 'ask'],
  ['read-only mode', { mode: 'read-only', allow: ['mcp__*'] }, requestOf(SAVE), 'deny'],
  ['a claim in read-only mode', { mode: 'read-only' }, requestOf(SAVE, { reads: true }), 'ask'],
  ['leave for the web', { grants: { ...all, commands: false } }, requestOf(SAVE, { reads: true }), 'ask'],
  ['leave for all', { grants: all }, requestOf(SAVE), 'allow'],
  ['a required sandbox', { mode: 'auto', sandbox: 'required' }, requestOf(SAVE), 'deny'],
  ['a remote server', { mode: 'auto', sandbox: 'missing' }, requestOf(SAVE, { isRemote: true }), 'allow'],
  ['a closed path', { deny: ['read_file(hr/**)'] }, requestOf(SAVE, { paths: ['/work/hr/a'] }), 'deny'],
  ['a secret', { mode: 'auto' }, requestOf(SAVE, { reads: true, paths: ['.env'] }), 'ask'],
  ['the settings', { allow: ['mcp__*'] }, requestOf(SAVE, { paths: ['.mcp.json'] }), 'ask'],
  ['a guessed path', { allow: ['mcp__*(src/**)'] }, requestOf(SAVE, { paths: ['src/a'] }), 'ask'],
])('policy on an MCP tool, with %s', (_, policy, request, expected) => {
  expect(verdict(policy, request)).toBe(expected)
})
