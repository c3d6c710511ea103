import { expect, it } from 'vitest'
import type { BundledTool, PackageOrigin } from '@shared/processes'
import { type RiskFacts, riskOf } from './risk'

const origin: PackageOrigin = {
  source: 'https://example.com/a',
  kind: 'git',
  ref: null,
  subfolder: null,
  commit: null,
}
const tool = (
  code: string | null,
  effects: BundledTool['effects'] = [],
  file = 'tools/a.js',
): Partial<RiskFacts> => ({
  tools: [{ file, name: 'a', description: '', effects, code, unavailable: null }],
})
const helper = (path: string, text: string | null, is_code = true): Partial<RiskFacts> => ({
  files: [{ path, bytes: 1, is_code, text }],
})
const replacing = (kind: 'built-in' | 'user', installed: PackageOrigin | null): Partial<RiskFacts> => ({
  replaces: { name: 'a', source: { kind, file: null, folder: null }, installed },
})

it.each<[string, Partial<RiskFacts>, string, string]>([
  ['YAML alone', {}, 'low', 'no code'],
  ['a picture', helper('logo.png', null, false), 'low', 'no code'],
  [
    'an update from the same source',
    replacing('user', { ...origin, source: `${origin.source}.git`, ref: 'v1' }),
    'low',
    'no code',
  ],
  [
    'a tool that only computes',
    tool("import Decimal from 'decimal.js'; cache.fetch(1); import('./b.js')"),
    'medium',
    'with your rights, outside the sandbox',
  ],
  [
    'declared writes',
    tool("import fs from 'node:fs'; fs.writeFileSync(a, b)", ['writes']),
    'medium',
    'declares that it changes files',
  ],
  ['declared network', tool('fetch(url)', ['network']), 'high', 'declares that it uses the network'],
  ['no claim', tool('', ['reads', 'writes', 'runs', 'network']), 'high', 'does not limit its effects'],
  ['undeclared reads', tool("import { readFile } from 'fs/promises'"), 'medium', '"reads" is not declared'],
  ['undeclared writes', tool('await writeFile(a, b)', ['reads']), 'high', '"writes" is not declared'],
  ['a write by another name', tool("import { writeFile as save } from 'fs'"), 'high', 'changes files'],
  ['an undeclared copy', tool("import fs from 'fs'; fs.cpSync(a, b)", ['reads']), 'high', 'changes files'],
  ['a rename that is not of a file', tool('table.rename(columns)'), 'medium', 'It brings 1 tool'],
  [
    'imported code with an odd ending',
    { ...tool(''), ...helper('lib/a.txt', 'fetch(url)') },
    'high',
    'lib/a.txt uses fetch',
  ],
  ['a script in Python', { ...tool(''), ...helper('lib/a.py', 'eval(a)') }, 'medium', 'lib/a.py'],
  ['undeclared programs', tool("await import('node:child_process')"), 'high', 'imports child_process'],
  ['undeclared sockets', tool('const net = require("net")'), 'high', 'imports net'],
  ['undeclared fetch', tool('await fetch(url)'), 'high', 'uses fetch'],
  ['eval', tool('(0, eval)(text)'), 'high', 'uses eval'],
  ['a computed import', tool("import('child' + '_process')"), 'high', 'whose name it computes'],
  ['a helper', { ...tool(''), ...helper('tools/_sum.js', '') }, 'medium', 'tools/_sum.js'],
  [
    'a helper beyond the claim',
    { ...tool(''), ...helper('lib/a.js', 'fetch(url)') },
    'high',
    'lib/a.js uses fetch',
  ],
  ['a binary', helper('lib/a.node', null), 'high', 'binaries'],
  ['a tool that cannot be shown', tool(null), 'high', 'not shown'],
  ['a tool in Python', tool('import os', ['runs'], 'tools/a.py'), 'medium', 'another language'],
  [
    'a dependency',
    { dependencies: [{ name: 'x', range: '1' }] },
    'medium',
    '1 dependency (x), whose code is not shown',
  ],
  ['hiding a built-in', replacing('built-in', null), 'medium', 'hides the built-in'],
  ["replacing the user's own", replacing('user', null), 'medium', 'your own'],
  [
    'replacing one from elsewhere',
    replacing('user', { ...origin, source: '/b' }),
    'medium',
    'another source: /b',
  ],
])('rates %s', (_, facts, level, reason) => {
  const risk = riskOf({ origin, tools: [], files: [], dependencies: [], replaces: null, ...facts })
  expect(risk.level).toBe(level)
  expect(risk.reasons).toContainEqual(expect.stringContaining(reason))
})
