import fc from 'fast-check'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { BUILT_IN_TOOLS } from './registry'
import { defineTool } from './tool'
import { validateCall } from './validate-call'

const future = (name: string, parameters: z.ZodType) =>
  defineTool({
    name,
    description: 'Do it.',
    parameters,
    effects: ['runs'],
    title: () => name,
    prepare: () => Promise.reject(),
  })

const TOOLS = [
  ...BUILT_IN_TOOLS,
  future(
    'send',
    z.object({
      path: z.string(),
      file: z.string().optional(),
      input: z.string().optional(),
      size: z.number().nullable(),
    }),
  ),
  future('store', z.looseObject({ path: z.string().optional(), data: z.record(z.string(), z.unknown()) })),
  future('get_id', z.object({})),
  future('getId', z.object({})),
]

/** A string goes as it is. */
function check(name: string, args: unknown) {
  const text = typeof args === 'string' ? args : JSON.stringify(args)
  return validateCall({ type: 'tool_call', id: 'c', name, arguments: text }, TOOLS)
}

function problem(name: string, args: unknown) {
  const checked = check(name, args)
  return 'problem' in checked ? checked.problem : undefined
}

const A = { path: 'a' }
const json = JSON.stringify

test.each<[string, unknown, object]>([
  ['read_file', { ...A, offset: '2', limit: ' 10 ' }, { ...A, offset: 2, limit: 10 }],
  ['read_file', { ...A, offset: null, limit: '', pages: 3 }, { ...A, pages: '3' }],
  ['read_file', { file_path: 'a', limit: 'None' }, A],
  ['read_file', { filePath: 'a', filename: 'a' }, A],
  ['read_file', { Path: 'a', start_line: 5 }, { ...A, offset: 5 }],
  ['read_file', { path: 2024 }, { path: '2024' }],
  ['read_file', json(json(A)), A],
  ['read_file', { arguments: A }, A],
  ['read_file', { input: json({ file: 'a' }) }, A],
  ['read_file', { name: 'read_file', parameters: A }, A],
  ['read_file', [A], A],
  ['list_directory', 'null', {}],
  ['list_directory', { arguments: {} }, {}],
  ['glob_find', { glob: '*.md', dir: 'a' }, { pattern: '*.md', ...A }],
  [
    'ripgrep_search',
    { query: 'x', glob: '*.md', ignoreCase: 'True' },
    { pattern: 'x', glob: '*.md', ignore_case: true },
  ],
  ['write_file', { ...A, contents: '{"a": 1}', encoding: 'UTF-8' }, { ...A, content: '{"a": 1}' }],
  ['write_file', { ...A, content: 3.14 }, { ...A, content: '3.14' }],
  ['edit_file', { ...A, old_str: 'null', newText: '' }, { ...A, old_string: 'null', new_string: '' }],
  [
    'edit_file',
    { ...A, edits: { oldText: 'x', newText: 'y', replaceAll: 'FALSE' } },
    { ...A, edits: [{ old_string: 'x', new_string: 'y', replace_all: false }] },
  ],
  [
    'edit_file',
    { ...A, edits: json([{ old: 'x', new: 'y' }]) },
    { ...A, edits: [{ old_string: 'x', new_string: 'y' }] },
  ],
  [
    'edit_file',
    { ...A, instruction: 'Fix', edits: [{ ...A, old: 'x', new: 'y' }] },
    { ...A, edits: [{ old_string: 'x', new_string: 'y' }] },
  ],
  ['write_file', { file_path: '', ...A, content: 'x', text: '' }, { ...A, content: 'x' }],
  ['shell_execute', { command: 'ls', env: {}, timeout: '.5' }, { command: 'ls', timeout: 0.5 }],
  ['move_file', { src: 'a', dest: 'b' }, { source: 'a', destination: 'b' }],
  ['move_file', { path: 'a', new_path: 'b' }, { source: 'a', destination: 'b' }],
  [
    'shell_execute',
    { cmd: 'ls', timeout: '1.5', description: 'List', cwd: '' },
    { command: 'ls', timeout: 1.5 },
  ],
  [
    'shell_execute',
    { command: 'ls', run_in_background: 'true', unsandboxed: 'true' },
    { command: 'ls', background: true, unsandboxed: true },
  ],
  ['git_command', { args: 'status' }, { args: ['status'] }],
  [
    'git_command',
    { args: `commit -m "It's done" --author='A $B'` },
    { args: ['commit', '-m', "It's done", '--author=A $B'] },
  ],
  ['git_command', { command: 'git diff HEAD~1 stash@{0}' }, { args: ['git', 'diff', 'HEAD~1', 'stash@{0}'] }],
  ['git_command', { args: ['log -n 1'] }, { args: ['log', '-n', '1'] }],
  ['git_command', { arguments: '["log", "-n", 5]' }, { args: ['log', '-n', '5'] }],
  ['git_command', { args: ['commit', '-m', 'a "b"; c'] }, { args: ['commit', '-m', 'a "b"; c'] }],
  [
    'task_tracker',
    { action: 'ADD', items: ['x', { content: 'y' }, { description: 'z' }] },
    { action: 'add', items: [{ text: 'x' }, { text: 'y' }, { text: 'z' }] },
  ],
  [
    'task_tracker',
    { action: 'add', todos: { description: 'More', title: 'x' } },
    { action: 'add', items: [{ text: 'x' }] },
  ],
  [
    'task_tracker',
    { action: 'update', id: '1', status: 'In Progress' },
    { action: 'update', items: [{ id: 1, status: 'in_progress' }] },
  ],
  ['ask_user', { question: 'Which?', choices: '[x] All' }, { question: 'Which?', options: ['[x] All'] }],
  [
    'notebook_edit',
    { ...A, action: 'insert', source: 'x', cell_type: '' },
    { ...A, action: 'insert', source: 'x' },
  ],
  [
    'spreadsheet',
    { ...A, action: 'addRows', rows: json([['007', 7, 'true', null, '[1]']]) },
    { ...A, action: 'add_rows', rows: [['007', 7, 'true', null, '[1]']] },
  ],
  [
    'spreadsheet',
    { ...A, action: 'create', rows: [{ date: '2024-03-01', sum: null }] },
    { ...A, action: 'create', columns: ['date', 'sum'], rows: [['2024-03-01', null]] },
  ],
  ['load_tools', { name: 'calculator' }, { names: ['calculator'] }],
  ['send', { ...A, file: 'b', size: null }, { ...A, file: 'b', size: null }],
  ['send', { filename: 'a', size: '3' }, { ...A, size: 3 }],
  ['store', { file: 'a', data: json({ n: '1', gone: null }) }, { file: 'a', data: { n: '1', gone: null } }],
])('%s of %j is forgiven', (name, args, meant) => {
  const checked = check(name, args)
  expect(checked).not.toHaveProperty('problem')
  expect(checked).not.toHaveProperty('note')
  expect(checked).toHaveProperty('args', meant)
  expect(checked.given).toEqual(meant)
})

test.each<[string, unknown, string]>([
  ['read_file', {}, 'path: missing'],
  ['read_file', '{"path": "a"', 'not valid JSON'],
  ['read_file', "{'path': 'a'}", 'not valid JSON'],
  ['read_file', json('{"path": "a"'), 'expected object'],
  ['read_file', { path: 'a', file_path: 'b' }, 'path and file_path differ'],
  ['read_file', { ...A, limit: '1,000' }, 'limit: expected number'],
  ['read_file', { ...A, limit: true }, 'limit: expected number'],
  ['read_file', { name: 'delete_file', arguments: A }, 'path: missing'],
  ['list_directory', { pth: 'a' }, 'If you mean path'],
  ['list_directory', { depth: 1, arguments: A }, 'no argument "arguments"'],
  ['write_file', { directory: 'a', filename: 'b', content: '' }, 'no argument "directory"'],
  ['write_file', { directory: 'a', content: '' }, 'path: missing'],
  ['delete_file', { directory: 'a', filename: null }, 'path: missing'],
  ['delete_file', { ...A, recursive: false }, 'no argument "recursive"'],
  ['notebook_edit', { ...A, action: 'replace', source_path: 'b' }, 'no argument "source_path"'],
  ['edit_file', { ...A, edits: [{ path: 'b', old: 'x', new: 'y' }] }, 'no argument "path"'],
  ['write_file', '{"path": "a", "content": 1.10}', 'content: expected string'],
  ['write_file', '{"path": "a", "content": 12345678901234567890}', 'content: expected string'],
  ['write_file', { ...A, content: { a: 1 } }, 'content: expected string'],
  ['write_file', { ...A, content: true }, 'content: expected string'],
  ['write_file', { ...A, content: 'x', append: true }, 'no argument "append"'],
  ['write_file', { ...A, content: 'x', overwrite: false }, 'no argument "overwrite"'],
  ['write_file', '{"path": "a", "content": "x", "__proto__": {"a": 1}}', 'no argument "__proto__"'],
  ['delete_file', { ...A, dry_run: true }, 'no argument "dry_run"'],
  ['edit_file', { ...A, edits: [{ old: 'x', new: 'y', replac_all: true }] }, 'If you mean replace_all'],
  ['shell_execute', { command: 'rm *', cwd: 'build' }, 'no argument "cwd"'],
  ['shell_execute', { command: 'ls', unsandbox: true }, 'If you mean unsandboxed'],
  ['shell_execute', { command: ['ls', '-l'] }, 'command: expected string'],
  ['shell_execute', { command: 'ls', background: 'maybe' }, 'background: expected boolean'],
  ['git_command', { command: 'commit', args: ['-m', 'x'] }, 'command and args differ'],
  ['git_command', { args: "['log', '-n']" }, 'args: expected array'],
  ...[
    'add . && git push',
    'rm *.ts',
    'commit -m "$HOME"',
    'commit -m "open',
    'add .\npush',
    'add ~/a',
    'log #1',
    'add {a,b}',
  ].map((args): [string, unknown, string] => ['git_command', { args }, 'its own item']),
  ['task_tracker', { action: 'remove' }, 'action: expected one of "add"|'],
  ['spreadsheet', { ...A, action: 'create', rows: ['a', 'b'] }, 'rows[0]: expected array'],
  ['spreadsheet', { ...A, action: 'update', set: [{ cell: 'A1', valu: 1 }] }, 'If you mean value'],
  ['spreadsheet', { ...A, action: 'update', column: 'a', value: 1 }, 'no argument "column"'],
  ['send', { file: 'a', size: 1 }, 'path: missing'],
  ['send', { input: json({ ...A, size: 1 }) }, 'path: missing'],
])('%s of %j is refused', (name, args, fault) => {
  expect(problem(name, args)).toContain(fault)
})

test('an error says what is wrong, gives an example and lists the arguments', () => {
  expect(problem('shell_job', { id: 1 })).toMatchInlineSnapshot(`
    "The arguments do not fit shell_job. action: missing. Nothing ran. Correct the call and send it again.
    Example: {"action":"list"}
    List, read or stop background commands. read gives the new output.
    shell_job takes:
    - action ("list" | "read" | "stop", required)
    - id (string): The job to read or stop
    - wait (number): Seconds that read waits for new output, at most 60"
  `)
})

test.each(BUILT_IN_TOOLS.map(({ name }) => name))(
  'the error of %s is short, and its example is a correct call',
  (name) => {
    const text = problem(name, '{')!
    expect(text.length).toBeLessThan(name === 'spreadsheet' ? 1800 : 800)
    expect(problem(name, /^Example: (.*)$/m.exec(text)![1])).toBeUndefined()
  },
)

test('a tool that changes nothing runs without an unknown argument, and says so', () => {
  expect(check('list_directory', { recursive: true })).toMatchObject({
    given: {},
    note: '[Ignored, as list_directory has no such argument: recursive.]',
  })
})

test.each<[string, object, object]>([
  ['ripgrep_search', { pattern: 'x' }, { recursive: true, literal: true, regex: true }],
  ['ripgrep_search', { pattern: 'x' }, { start_line: 5, glob_pattern: '*.ts' }],
  ['glob_find', { pattern: 'x' }, { depth: 2 }],
  ['read_file', A, { sheet: 'Sales', range: 'A1:B2' }],
  ['write_file', { ...A, content: 'x' }, { append: false, overwrite: true, create_dirs: true }],
  ['delete_file', A, { recursive: true }],
  ['move_file', { source: 'a', destination: 'b' }, { overwrite: false }],
  ['shell_execute', { command: 'ls' }, { cwd: '.' }],
])('%s of %j runs without %j', (name, args, more) => {
  const checked = check(name, { ...args, ...more })
  expect(checked).toHaveProperty('args', args)
  expect(checked).toHaveProperty('note', expect.stringContaining(Object.keys(more).join(', ')))
})

test.each([
  ['READ_FILE', 'read_file'],
  ['readFile', 'read_file'],
  ['functions.read_file', 'read_file'],
  ['functions_read_file', 'read_file'],
  ['WebFetch', 'web_fetch'],
  ['search_files', 'ripgrep_search'],
  ['getId', 'getId'],
  ['GET_ID', 'GET_ID'],
  ['other.read_file', 'other.read_file'],
])('the name %s is taken as %s', (given, name) => {
  expect(check(given, A).call.name).toBe(name)
})

test.each([
  ['Read', 'read_file'],
  ['Bash', 'shell_execute'],
  ['functions.grep', 'ripgrep_search'],
  ['TodoWrite', 'task_tracker'],
  ['delete_files', 'delete_file'],
  ['edit_tool', 'edit_file'],
])('the unknown tool %s points to %s, and does not run', (given, name) => {
  expect(problem(given, A)).toContain(`Did you mean ${name}?\nExample: {`)
})

test('a name that is like none gets the list', () => {
  expect(problem('xyzzy', {})).toContain('Use one of: read_file, write_file')
})

test('text reaches a file or a command as it was written, however the call is dressed', () => {
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.json(), fc.constantFrom('null', 'None', ' 1 ', ''))
  const dress = fc.constantFrom<(args: object) => unknown>(
    (args) => args,
    (args) => json(json(args)),
    (args) => ({ arguments: args }),
    (args) => ({ parameters: json(args) }),
  )
  const property = fc.property(text, dress, (value, dressed) => {
    expect(check('write_file', dressed({ filename: 'a', text: value })).given).toEqual({
      ...A,
      content: value,
    })
    expect(check('shell_execute', dressed({ cmd: value })).given).toEqual({ command: value })
    expect(check('edit_file', dressed({ ...A, edits: json({ old: value, new: value }) })).given).toEqual({
      ...A,
      edits: [{ old_string: value, new_string: value }],
    })
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
})

test('any call gets a short error or arguments that need no more forgiving', () => {
  const key = fc.constantFrom(
    'path',
    'file',
    'content',
    'args',
    'cmd',
    'action',
    'items',
    'limit',
    'arguments',
    'query',
    'edits',
    'constructor',
  )
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.json({ maxDepth: 2 }),
    fc.constantFrom('add', 'a', '5', 'True'),
  )
  let valid = 0
  const property = fc.property(
    fc.constantFrom(...BUILT_IN_TOOLS),
    fc.dictionary(key, value, { maxKeys: 3 }),
    ({ name }, args) => {
      const checked = check(name, args)
      if ('problem' in checked) expect(checked.problem.length).toBeLessThan(2400)
      else expect(check(name, checked.given)).toHaveProperty('args', checked.args)
      valid += Number('args' in checked)
    },
  )
  fc.assert(property, { seed: 1, numRuns: 1500 })
  expect(valid).toBeGreaterThan(50)
})
