import fc from 'fast-check'
import { expect, test } from 'vitest'
import { seeded } from '../../testing/seeded'
import type { Piece } from './reading'
import { CallScanner } from './scanner'

const offered = new Set(['read_file', 'write_file'])
const JSON_CALL = '{"name": "read_file", "arguments": {"path": "a.txt"}}'
const FUNCTION_CALL = '<function=read_file>\n<parameter=path>\na.txt\n</parameter>\n</function>'
const tagged = (body: string) => `<tool_call>\n${body}\n</tool_call>`
const HERMES = tagged(JSON_CALL)
const QWEN = tagged(FUNCTION_CALL)
const READ = { name: 'read_file', arguments: '{"path":"a.txt"}' }
const EMPTY = { name: 'read_file', arguments: '{}' }

function joined(pieces: Piece[]): Piece[] {
  const all: Piece[] = []
  for (const piece of pieces) {
    if (typeof piece === 'string' && typeof all.at(-1) === 'string')
      all.push(`${all.pop() as string}${piece}`)
    else all.push(piece)
  }
  return all
}

function scan(chunks: string[], { asked = false, cut = false } = {}): Piece[] {
  const scanner = new CallScanner({ offered, asked })
  return joined([...chunks.flatMap((chunk) => scanner.push(chunk)), ...scanner.end(cut ? 'cut' : 'whole')])
}

/** Reads the text whole and a character at a time. */
function read(text: string, options?: Parameters<typeof scan>[1]): Piece[] {
  const whole = scan([text], options)
  expect(scan(text.split(''), options)).toEqual(whole)
  return whole
}

test.each<[string, string, Piece[]]>([
  ['JSON', HERMES, [READ]],
  ['`parameters`', tagged('{"name":"read_file","parameters":{"path":"a.txt"}}'), [READ]],
  ['arguments as a string', tagged(JSON.stringify(READ)), [READ]],
  ['the name last', tagged('{"arguments":{"path":"a.txt"},"name":"read_file"}'), [READ]],
  ['arguments beside the name', tagged('{"name":"read_file","path":"a.txt"}'), [READ]],
  ["OpenAI's shape", tagged(`{"type":"function","function":${JSON_CALL}}`), [READ]],
  ['no arguments', tagged('[{"name":"read_file"},{"name":"read_file","arguments":""}]'), [EMPTY, EMPTY]],
  ['a list', `<tool_call>[${JSON_CALL}, ${JSON_CALL}]</tool_call>`, [READ, READ]],
  ['two objects in one tag', tagged(`${JSON_CALL}\n${JSON_CALL}`), [READ, READ]],
  ['a fence inside the tag', tagged(`\`\`\`json\n${JSON_CALL}\n\`\`\``), [READ]],
  ['no closing tag', `<tool_call>\n${JSON_CALL}\n`, [READ]],
  ['half a closing tag', `<tool_call>${JSON_CALL}</tool_call`, [READ]],
  ['words in place of the closing tag', `<tool_call>${JSON_CALL}\nOne moment.`, [READ, '\nOne moment.']],
  ['the next call in place of the closing tag', `<tool_call>${JSON_CALL}\n${HERMES}`, [READ, READ]],
  ["Qwen's form", QWEN, [READ]],
  ['no wrapper', FUNCTION_CALL, [READ]],
  ['a wrapper that is only closed', `${FUNCTION_CALL}\n</tool_call>`, [READ]],
  ['two functions in one wrapper', tagged(`${FUNCTION_CALL}\n${FUNCTION_CALL}`), [READ, READ]],
  ['no parameters', '<function=read_file>\n</function>', [EMPTY]],
  ['no end of the function', '<tool_call><function=read_file><parameter=path>a.txt</parameter>', [READ]],
  ['no end of the parameter', QWEN.replace('</parameter>\n', '').repeat(2), [READ, READ]],
  ['JSON in a function', '<function=read_file>{"path":"a.txt"}</function>', [READ]],
  ['CRLF', QWEN.replaceAll('\n', '\r\n'), [READ]],
  ['words around', `First 1 < 2.\n${HERMES}\n\n${QWEN}\nThen.`, ['First 1 < 2.\n', READ, READ, '\nThen.']],
  ['a closed fence before', `\`\`\`\nx\n\`\`\`\n${HERMES}`, ['```\nx\n```\n', READ]],
  [
    'a fence that closes on the same line',
    `\`\`\`\nx\n\`\`\`${HERMES}\n${HERMES}`,
    ['```\nx\n```', READ, READ],
  ],
  ['an indent that is not code', `1. Read:\n    ${HERMES}\n\n    ${HERMES}`, ['1. Read:\n    ', READ, READ]],
  ['inline code before', `See \`a.txt\`: ${HERMES}`, ['See `a.txt`: ', READ]],
  ['a stray backtick before', `Let\`s see.\n${HERMES}`, ['Let`s see.\n', READ]],
  ['a mention before', `I use <tool_call> tags.\n${HERMES}`, ['I use <tool_call> tags.\n', READ]],
  ['an unknown tool in a list', tagged(`[{"name":"fly"}, ${JSON_CALL}]`), ['{"name":"fly"}', READ]],
])('a call is recognised with %s', (_name, text, pieces) => {
  expect(read(text)).toEqual(pieces)
})

test.each([
  `\`\`\`xml\n${HERMES}\n\`\`\``,
  `~~~\n${QWEN}\n~~~`,
  `\`\`\`\`md\n\`\`\`\n${HERMES}\n\`\`\`\n${QWEN}\n\`\`\`\``,
  `1. Like so:\n   \`\`\`\n   ${HERMES}\n   \`\`\``,
  `Like so: \`\`\`\r\n${HERMES}`,
  `Write \`<tool_call>${JSON_CALL}</tool_call>\` for that.`,
  `Write \`\`a \` ${HERMES}\`\` or \`${QWEN}\`.`,
  `Like so:\n\n${QWEN.replace(/^/gm, '    ')}`,
  `It says:\n> <tool_call>${JSON_CALL}</tool_call>`,
  HERMES.replace('read_file', 'fly'),
  QWEN.replace('read_file', 'fly'),
  tagged('{"name": "fly", oops'),
  '<tool_call>[]</tool_call> <tool_call>{"a": 1}</tool_call>',
  'Start with <function=read_file> and end with </function>, as in <function=read_file>',
  'It ends in <tool_c',
])('this is only text: %j', (text) => {
  expect(read(text)).toEqual([text])
})

test.each([
  '{"name": "read_file", "arguments": {"path": oops}}',
  '{"name": "read_file", "arguments": {"path": "a.txt"}',
  '{"name": "read_file", "arguments": {"path": "a.txt"}}}',
  '{"name": "read_file", "arguments": {"path": "a.txt}}',
  "{'name': 'read_file', 'arguments': {'path': 'a.txt'}}",
])('broken JSON is a call that keeps what was written: %s', (json) => {
  expect(read(`${tagged(json)} Done.`)).toEqual([{ name: 'read_file', arguments: json }, ' Done.'])
})

test('a line break that is not escaped is forgiven', () => {
  expect(read(tagged('{"name": "write_file", "arguments": {"content": "a\n\tb"}}'))).toEqual([
    { name: 'write_file', arguments: '{"content":"a\\n\\tb"}' },
  ])
})

const contents = fc
  .array(
    fc.oneof(
      fc.string({ unit: 'grapheme', maxLength: 5 }),
      fc.constantFrom(
        '\n',
        '\r\n',
        ' ',
        '```',
        '"',
        '\\',
        '}}',
        '</tool_call>',
        '<tool_response>',
        HERMES,
        QWEN,
      ),
      fc.constantFrom('</function>', '</parameter>.', '<parameter=x>.', '007', 'true'),
    ),
    { maxLength: 8 },
  )
  .map((parts) => parts.join(''))
const writings = (content: string) => [
  tagged(JSON.stringify({ name: 'write_file', arguments: { content } })),
  tagged(`<function=write_file>\n<parameter=content>\n${content}\n</parameter>\n</function>`),
]

test("a file's content survives exactly, whatever markup it holds", () => {
  const property = fc.property(contents, (content) => {
    const write = { name: 'write_file', arguments: JSON.stringify({ content }) }
    for (const text of writings(content)) expect(read(text + HERMES, { asked: true })).toEqual([write, READ])
  })
  fc.assert(property, { seed: 5, numRuns: 200 })
})

test('wherever the token limit falls in a call, nothing runs but the whole call', () => {
  const property = fc.property(contents, fc.nat(), (content, place) => {
    for (const text of writings(content)) {
      const pieces = scan([text.slice(0, place % text.length)], { cut: true })
      for (const piece of pieces.filter((each) => typeof each !== 'string' && !each.cut_off))
        expect(piece).toEqual({ name: 'write_file', arguments: JSON.stringify({ content }) })
    }
  })
  fc.assert(property, { seed: 5, numRuns: 500 })
})

test('any text gives the same pieces for any chunking, and without a call it is unchanged', () => {
  const fragments = fc.constantFrom(
    ...[
      HERMES,
      QWEN,
      JSON_CALL,
      FUNCTION_CALL,
      '<tool_call>',
      '</tool_call>',
      '<tool_response>',
      '</function>',
    ],
    ...['<function=read_file>', '<function=fly>', '<parameter=path>', '</parameter>', '{"name":"fly"}'],
    ...[
      '{"name":"read_file",',
      '\n',
      ' ',
      '`',
      '```',
      '~~~',
      '"',
      '\\',
      '<',
      '[',
      ']',
      '{',
      '}',
      ',',
      'word',
    ],
  )
  const sizes = fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 1 })
  const options = fc.record({ asked: fc.boolean(), cut: fc.boolean() })
  const property = fc.property(
    fc.array(fragments, { maxLength: 12 }),
    sizes,
    options,
    (parts, steps, how) => {
      const text = parts.join('')
      const chunks: string[] = []
      for (let at = 0; at < text.length; at += chunks.at(-1)?.length ?? 0)
        chunks.push(text.slice(at, at + (steps[chunks.length % steps.length] ?? 1)))
      const whole = read(text, how)
      expect(scan(chunks, how)).toEqual(whole)
      const mayInvent = how.asked && text.includes('<tool_response>')
      if (!mayInvent && whole.every((piece) => typeof piece === 'string')) expect(whole.join('')).toBe(text)
    },
  )
  fc.assert(property, seeded(1500, 50_000))
})

test('a long call is announced while it streams, and given out at its closing tag', () => {
  const content = '<p>A line</p>\n'.repeat(5000)
  for (const text of writings(content)) {
    const scanner = new CallScanner({ offered, asked: false })
    const chunks = text.match(/.{1,4}/gs)!
    expect([chunks.slice(0, -1).flatMap((chunk) => scanner.push(chunk)), scanner.drafting]).toEqual([
      [],
      'write_file',
    ])
    expect(scanner.push(chunks.at(-1)!)).toEqual([
      { name: 'write_file', arguments: JSON.stringify({ content }) },
    ])
  }
})

test('only what may yet be a call is held back', () => {
  const scanner = new CallScanner({ offered, asked: false })
  const chunks = ['a <b> <to', 'p> <tool_call>', ' tags <tool_call>{"name":"fly"', '} `<tool']
  expect(chunks.map((chunk) => joined(scanner.push(chunk)))).toEqual([
    ['a <b> '],
    ['<top> '],
    ['<tool_call> tags <tool_call>{"name":"fly"'],
    ['} `<tool'],
  ])
})

test('a model that was asked to write its calls may name any tool, and is cut off at a result of its own', () => {
  const asked = { asked: true }
  const result = '<tool_response>\nMade up\n</tool_response>'
  expect(read((HERMES + QWEN).replaceAll('read_file', 'fly'), asked)).toMatchObject([
    { name: 'fly' },
    { name: 'fly' },
  ])
  expect(read(`${HERMES}\n${result}\nSo: ${QWEN}`, asked)).toEqual([READ])
  expect(read(`<tool_call>${JSON_CALL}\n${result}`, asked)).toEqual([READ])
  expect(read(`Reading.\n${result}`, asked)).toEqual(['Reading.\n'])
  for (const text of [`It comes as ${result}`, `\`\`\`\n${result}`]) expect(read(text, asked)).toEqual([text])
  expect(read(HERMES + result)).toEqual([READ, result])
})
