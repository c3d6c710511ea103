import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { stringify } from 'yaml'
import { ProcessDefinition, splitNote } from '@shared/process-definition'
import { findingInWords } from '@shared/processes'
import { parseProcess } from './parse'

const said = (text: string): string[] => parseProcess(text, 'p.yaml').findings.map(findingInWords)

function loaded(text: string): ProcessDefinition | undefined {
  const { definition, findings } = parseProcess(`name: p\n${text}`, 'p.yaml')
  expect(findings).toEqual([])
  return definition
}

it('needs only a name', () => {
  expect(loaded('')).toEqual(ProcessDefinition.parse({ name: 'p' }))
  expect(said('')).toEqual(['p.yaml:1: name: Missing.'])
})

it('reports wrong types and wrong meanings all at once, each at its line and key', () => {
  const text = `name: vendors
tools:
  required: [search_files]
  excluded: [ripgrep_search]
phase_mode: rigid
phases:
  -
  - id: quotes
    model_tier: 4
    depends_on: [decision]
    deliverables: [Out/quotes.csv, ../up.md]
  - id: decision
    depends_on:
      - qoutes
      - quotes
    deliverables: ['.\\out\\quotes.csv — again']
  - { id: loop, depends_on: loop }
  - id: loop
    depends_on: loop
  - description: No id
verification:
  rules:
    - { name: a, type: regex, check: '(open' }
    - { name: b }
    - { name: c, check: [TBD] }
tests:
  - id: t
  - id: t
    acceptance: { verification: { forbidden_patterns: [fine, '[a'] } }
author: a
author: b
`
  const { definition, name, findings } = parseProcess(text, 'p.yaml')
  expect({ definition, name }).toEqual({ definition: undefined, name: 'vendors' })
  expect(findings.map(({ line, key, message }) => [line, key, message])).toEqual(
    [
      [4, 'tools.excluded[0]', 'ripgrep_search is required too'],
      [5, 'phase_mode', 'Expected one of strict, guided, suggestive'],
      [9, 'phases[1].model_tier', 'Expected 1, 2 or 3'],
      [11, 'phases[1].deliverables[1]', '../up.md is outside the workspace'],
      [14, 'phases[2].depends_on[0]', 'There is no phase "qoutes". Did you mean quotes?'],
      [15, 'phases[2].depends_on[1]', 'cycle: quotes → decision → quotes'],
      [16, 'phases[2].deliverables[0]', 'is a deliverable of "quotes" already'],
      [18, 'phases[4].id', '"loop" is used twice'],
      [19, 'phases[4].depends_on', 'cycle: loop → loop'],
      [20, 'phases[5].id', 'Missing'],
      [23, 'verification.rules[0].check', 'unterminated group'],
      [24, 'verification.rules[1].check', 'Missing'],
      [25, 'verification.rules[2].check', 'Put quotes around'],
      [28, 'tests[1].id', '"t" is used twice'],
      [29, 'tests[1].acceptance.verification.forbidden_patterns[1]', 'unterminated character class'],
      [31, 'author', 'appears twice'],
    ].map(([line, key, words]) => [line, key, expect.stringContaining(String(words))]),
  )
})

it('reports a cycle through a phase whose id is used again', () => {
  expect(said('name: p\nphases:\n- { id: a, depends_on: b }\n- { id: b, depends_on: a }\n- id: b')).toEqual([
    expect.stringMatching(/^p.yaml:4: .*cycle: a → b → a/),
    expect.stringContaining('"b" is used twice'),
  ])
})

it.each([
  ['Q1 - report.md', 'Q1 - report.md', ''],
  ['out/Q1 – report.md — for the board - see a.md', 'out/Q1 – report.md', 'for the board - see a.md'],
  ['plan—final.docx - short', 'plan—final.docx', 'short'],
  ['a.md - like b.md', 'a.md', 'like b.md'],
  ['a.csv—like b.csv', 'a.csv', 'like b.csv'],
  ['Makefile — builds main.c', 'Makefile', 'builds main.c'],
  ['Makefile - builds it', 'Makefile', 'builds it'],
  ['src/ - see main.py', 'src/', 'see main.py'],
  ['docs/** - start with README.md', 'docs/**', 'start with README.md'],
])('tells the file from the note in %j', (entry, path, note) => {
  expect(splitNote(entry)).toEqual({ path, note })
})

const withFile = (file: string): string => `name: p\nphases: [{ id: a, deliverables: [${file}] }]`

it.each([
  ['name: off', 'means no process'],
  ['name: My Process', 'Expected small letters'],
  ['- name: p', 'Expected keys with values'],
  ['name: p\nphases: [research]', 'The keys here are id, description'],
  ['name: p\nphases: [{ id: "a\\nb" }]', 'one line of plain text'],
  [`name: p\nphases: [{ id: ${'a'.repeat(81)} }]`, '80 characters at most'],
  [`name: p\nphases: [{ id: a, description: ${'a'.repeat(20_001)} }]`, '20000 characters at most'],
  [stringify({ name: 'p', phases: Array.from({ length: 101 }, (_, id) => ({ id })) }), 'may have 100'],
  [withFile(Array.from({ length: 101 }, (_, n) => `${n}.md`).join()), 'may have 100 deliverables'],
  ...['/etc/a', '~/a', './~/a', "'C:\\a'", 'a/../../b'].map((file) => [
    withFile(file),
    'outside the workspace',
  ]),
  [withFile('out/'), 'is a folder'],
  [withFile('— a note'), 'Expected a file name'],
  [withFile('{ path: a.md }'), 'Expected text'],
  ['name: p\ntools: { excluded: { shell_execute: true } }', 'Expected text'],
  ['name: p\nverification: { rules: [{ name: r, type: regex, check: "\\bTBD" }] }', 'Use single quotes'],
  ['name: p\npersona: "\\[TBD]"', 'Use single quotes'],
  ['name: p\nphases:\n\t- id: a', 'indented with a tab'],
  ['name: p\npersona: *nothing', 'No anchor &nothing'],
  ['name: p\ntags: &a [*a]', 'inside what it stands for'],
  ['name: p\ntools: { <<: text }', 'Merge sources'],
])('refuses a file with one fault, and says that alone (%#)', (text, words) => {
  expect(said(text)).toEqual([expect.stringContaining(words)])
  expect(parseProcess(text, 'p.yaml').definition).toBeUndefined()
})

it('warns of an unknown key at any depth, and loads all the same', () => {
  const text =
    'name: p\npersonna: x\nphases:\n  - id: a\n    depend_on: []\ntests:\n  - id: t\n    acceptance:\n      phases: { must_includ: [a] }\n__proto__: { version: 2 }'
  expect(said(text)).toEqual([
    'p.yaml:2: personna: Unknown key, ignored. Did you mean persona?',
    'p.yaml:5: phases[0].depend_on: Unknown key, ignored. Did you mean depends_on?',
    'p.yaml:9: tests[0].acceptance.phases.must_includ: Unknown key, ignored. Did you mean must_include?',
    expect.stringContaining('p.yaml:10: __proto__: Unknown key'),
  ])
  expect(parseProcess(text, 'p.yaml').definition).toMatchObject({ version: '', phases: [{ id: 'a' }] })
})

it('warns of a file name that looks like two, or like one with a note', () => {
  for (const file of [
    "'a.md, b.md'",
    'a.md (the notes)',
    "'*.md'",
    'a.md- note',
    'a.md–note',
    'Makefile - builds main.c',
  ])
    expect(said(withFile(file))).toEqual([expect.stringContaining('taken as one exact file name')])
})

describe('a file as people write it', () => {
  it.each<[string, object]>([
    ['version: 1.10', { version: '1.10' }],
    ['author: { name: Sales, team: North }', { author: 'name: Sales, team: North' }],
    [
      'verification: { rules: [{ description: Cites its sources }] }\ntests: [{ goal: Go }]\nplanner_examples: [{ subtasks: [{ description: Ask }] }]',
      {
        verification: { rules: [{ name: 'rule-1', check: 'Cites its sources' }] },
        tests: [{ id: 'test-1' }],
        planner_examples: [{ subtasks: [{ id: 'step-1' }] }],
      },
    ],
    ['tags:\ntools:\nphases: ~\nmemory: []\npersona: " "', { tags: [], phases: [], persona: '' }],
    ['phase_mode: Strict\nphases: { id: 1 }', { phase_mode: 'strict', phases: [{ id: '1' }] }],
    [
      'tools: { excluded: "shell_execute, delete_file" }',
      { tools: { excluded: ['shell_execute', 'delete_file'] } },
    ],
    ['replanning:\n  triggers: One, or two', { replanning: { triggers: ['One, or two'] } }],
    ['replanning:\n  triggers:\n    - Cost: too high', { replanning: { triggers: ['Cost: too high'] } }],
    [
      'phases:\n  - id: a\n    is_synthesis: Yes\n    is_critical_path: no\n    model_tier: "3"\n    acceptance_criteria: [One, Two]',
      {
        phases: [
          { is_synthesis: true, is_critical_path: false, model_tier: 3, acceptance_criteria: '- One\n- Two' },
        ],
      },
    ],
    [
      'phases:\n  - id: a\n    deliverables:\n      - a.csv: a note\n      - .\\out\\b.md - other\n  - id: b\n    deliverables:\n      c.md:',
      { phases: [{ deliverables: ['a.csv — a note', 'out/b.md - other'] }, { deliverables: ['c.md'] }] },
    ],
    [
      'shared: &base { model_tier: 3 }\nphases:\n  - { <<: *base, id: a }\n  - { <<: *base, id: b, model_tier: 1 }',
      { phases: [{ model_tier: 3 }, { model_tier: 1 }] },
    ],
    [
      "verification:\n  rules:\n    - { name: a, check: 'TODO ' }\n    - name: b\n      check: |\n        x\n",
      { verification: { rules: [{ check: 'TODO ' }, { check: 'x' }] } },
    ],
    ['tools:\r\n\u00a0\u00a0required:\u00a0calculator\r\n', { tools: { required: ['calculator'] } }],
  ])('%j', (text, expected) => {
    expect(loaded(text)).toMatchObject(expected)
  })
})

it.each([
  ['lists', (n: number) => `[${Array(9).fill(`*a${n}`).join()}]`],
  ['merges', (n: number) => `{ <<: [${Array(9).fill(`*a${n}`).join()}] }`],
])('refuses aliases that multiply %s', (_kind, value) => {
  const levels = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} ${value(n)}`)
  const text = ['name: p', 'a0: &a0 { k: v }', ...levels].join('\n')
  expect(said(text)).toEqual([expect.stringContaining('The aliases repeat too much')])
  expect(parseProcess(text, 'p.yaml').name).toBe('p')
})

it('shows errors first where there are too many findings', () => {
  const lines = said(`name: p\n${Array.from({ length: 300 }, (_, n) => `k${n}: v\n`).join('')}phase_mode: x`)
  expect(lines.slice(-2)).toEqual([expect.stringContaining('phase_mode'), 'p.yaml:302: And 201 more.'])
})

it('never throws, and gives either a valid definition or an error', () => {
  const key = fc.constantFrom(
    'id',
    'name',
    'depends_on',
    'deliverables',
    'rules',
    'check',
    'type',
    'required',
  )
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.string(),
      fc.nat(4),
      fc.constant(null),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(key, tie('value'), { maxKeys: 3 }),
    ),
  }))
  const top = fc.dictionary(fc.constantFrom(...Object.keys(ProcessDefinition.shape)), value, { maxKeys: 2 })
  const texts = fc.oneof(
    top.map((keys) => stringify({ name: 'p', ...keys })),
    fc.string(),
  )
  fc.assert(
    fc.property(texts, (text) => {
      const { definition, findings } = parseProcess(text, 'p.yaml')
      expect(definition === undefined).toBe(findings.some(({ severity }) => severity === 'error'))
      if (definition) expect(ProcessDefinition.parse(definition)).toEqual(definition)
    }),
    { seed: 7, numRuns: 500 },
  )
})
