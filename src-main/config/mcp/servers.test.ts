import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { parseConfig } from '../parse-config'
import { joinCommand, splitCommand } from './command-line'
import { readJsonServers } from './json'
import { readPasted } from './pasted'
import { holdsSecret } from './variables'

const read = (settings: unknown) => readJsonServers(JSON.stringify({ mcpServers: { s: settings } }), 'f')
const URL = 'https://example.com/mcp'
const NPX = { type: 'stdio', words: ['npx', '-y', 'notes'] }

describe('a server as other programs write it', () => {
  test.each<[unknown, object]>([
    [
      { type: 'stdio', command: 'npx', args: ['-y', 'notes'] },
      { reach: NPX, enabled: true },
    ],
    [{ command: 'npx -y notes', args: [] }, { reach: NPX }],
    [{ command: 'npx -y', args: 'notes', env: null }, { reach: NPX }],
    ['npx -y notes', { reach: NPX }],
    [{ command: 'A="b c" npx -y notes' }, { reach: { ...NPX, env: { A: 'b c' } } }],
    [
      { command: 'C:\\Program Files\\node.exe', args: ['a b'] },
      { reach: { words: ['C:\\Program Files\\node.exe', 'a b'] } },
    ],
    [
      { command: '"C:\\Program Files\\node.exe" C:\\s.js' },
      { reach: { words: ['C:\\Program Files\\node.exe', 'C:\\s.js'] } },
    ],
    [
      { command: 'x', args: ['--port', 80, true], env: { N: 1, ON: false } },
      { reach: { words: ['x', '--port', '80', 'true'], env: { N: '1', ON: 'false' } } },
    ],
    [
      {
        type: 'local',
        command: ['npx', '-y', 'notes'],
        environment: { A: 'b' },
        enabled: false,
        timeout: 3000,
      },
      { reach: { ...NPX, env: { A: 'b' } }, enabled: false, timeoutSeconds: 3 },
    ],
    [
      { type: 'remote', url: URL, oauth: false, timeout: { request: 9000 } },
      { reach: { type: 'http' }, timeoutSeconds: 9 },
    ],
    [
      { type: 'streamableHttp', url: URL, disabled: true, timeout: 3600, autoApprove: [] },
      { reach: { type: 'http' }, enabled: false, timeoutSeconds: 3600 },
    ],
    [
      { transport: 'streamable-http', serverUrl: URL, timeout: 60000 },
      { reach: { type: 'http', url: URL }, timeoutSeconds: 60 },
    ],
    [
      { transportType: 'SSE', url: URL, disabledTools: ['a'] },
      { reach: { type: 'sse' }, disabledTools: ['a'] },
    ],
    [
      { url: URL, auth: { CLIENT_ID: 'me', scopes: ['a', 'b'] } },
      { reach: { oauth: { client_id: 'me', scope: 'a b' } } },
    ],
    [
      { url: URL, oauth: { clientId: 'me', callbackPort: 8080 } },
      { reach: { oauth: { client_id: 'me', callback_port: '8080' } } },
    ],
  ])('%j', (settings, server) => {
    expect(read(settings)).toMatchObject({ servers: [server], warnings: [] })
  })

  test.each<[unknown, string]>([
    [{}, 's: Expected a command or a url'],
    [{ command: 'x', url: URL }, 's.url: Expected a command or a url, and not both'],
    [{ type: 'ws', url: URL }, 's.type: Expected one of stdio, http, sse'],
    [{ serverUrl: 'localhost:3000' }, 's.serverUrl: Expected an address'],
    [{ command: 'cd a && node b' }, 's.command: No shell reads this line'],
    [{ command: 'node "a' }, 's.command: A quote is not closed'],
    [{ command: 'x', args: [{ a: 1 }] }, 's.args: Expected a list of texts'],
    [{ command: 'x', timeout: 0 }, 's.timeout: Expected a number of seconds'],
    [{ command: 'x', env: { KEY: '${input:key}' } }, 'does not fill in ${input:key}'],
  ])('%j cannot start, and says why', (settings, words) => {
    const problem = expect.stringContaining(words)
    expect(read(settings)).toMatchObject({
      servers: [{ reach: { type: 'broken', problem } }],
      warnings: [problem],
    })
  })

  test('what has no effect in Loom is said', () => {
    expect(
      read({ command: 'x', autoApprove: ['a'], alwaysAllow: ['a'], envFile: '.env', arg: 'b' }).warnings,
    ).toEqual(
      [
        'autoApprove: This grants nothing',
        'alwaysAllow: This grants nothing',
        'envFile: Loom does not read',
        'Did you mean args?',
      ].map((words) => expect.stringContaining(words)),
    )
  })
})

describe('in the config', () => {
  test('a bad server is a warning with its line, and the others load', () => {
    const text = 'mcp_servers:\n  good: { command: x, args: [1.10] }\n  bad:\n    command: x\n    args: [~]\n'
    const { mcp, warnings } = parseConfig(text, 'c')
    expect(mcp.servers).toMatchObject([{ reach: { words: ['x', '1.10'] } }, { reach: { type: 'broken' } }])
    expect(warnings).toEqual([expect.stringMatching(/^c:5: mcp_servers.bad.args: .*quotes around ~/)])
  })

  test('nothing under mcp_servers keeps it from loading', () => {
    const key = fc.constantFrom(
      'command',
      'args',
      'env',
      'url',
      'headers',
      'oauth',
      'timeout',
      'type',
      'tools',
      'client_id',
      'toString',
    )
    const value = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.constant(URL),
      fc.dictionary(key, fc.dictionary(key, fc.string())),
    )
    const section = fc.oneof(value, fc.dictionary(fc.string(), fc.dictionary(key, value)))
    const property = fc.property(section, (mcp_servers) => {
      expect(parseConfig(JSON.stringify({ learning: 'off', mcp_servers }), 'c').config.learning).toBe(false)
    })
    const examples = [{ s: { url: URL, oauth: { scope: { toString: '' } }, tools: { toString: '' } } }]
    fc.assert(property, { seed: 1, numRuns: 150, examples: examples.map((each): [typeof each] => [each]) })
  })
})

describe('pasted text', () => {
  const NOTES = '{ "command": "npx", "args": ["-y", "notes"] }'
  test.each([
    `{ "mcpServers": { "notes": ${NOTES} }, "theme": "dark" }`,
    `{ "inputs": [], "servers": { "notes": ${NOTES} } }`,
    `{ "$schema": "x", "mcp": { "notes": ${NOTES}, }, }`,
    `{ "mcp": { "servers": { "notes": ${NOTES} } } }`,
    `{ "notes": ${NOTES} }`,
    `// From the README\r\n"notes": ${NOTES},`,
    `"mcpServers": { "notes": ${NOTES} } // last`,
    `\`\`\`json\n{\u00a0"notes": ${NOTES} }\n\`\`\``,
    '{ “notes”: { “command”: “npx -y notes” } }',
  ])('%j', (text) => {
    expect(readPasted(text)).toMatchObject({ servers: [{ name: 'notes', reach: NPX }], warnings: [] })
  })

  test.each([
    [
      { command: 'npx', args: ['-y', '@modelcontextprotocol/server-filesystem@latest', '/tmp'] },
      'filesystem',
    ],
    [{ command: 'npx -y @playwright/mcp' }, 'playwright'],
    [{ command: 'npx -y notes' }, 'notes'],
    [{ command: 'node /code/weather/dist/index.js' }, 'weather'],
    [{ url: 'https://mcp.example.com/v1' }, 'example'],
  ])('a server alone gets a name: %j', (settings, name) => {
    expect(readPasted(JSON.stringify(settings)).servers).toMatchObject([{ name }])
  })

  test.each([
    ['{\n"a": { "command": "C:\\Users" } }', 'Pasted text:2: This is not JSON: write each backslash twice'],
    ['{ "mcpServers": {} }', 'It has no server'],
    ['['.repeat(100_000), 'too many brackets'],
  ])('what cannot be read is refused with the cause: %#', (text, words) => {
    expect(() => readPasted(text)).toThrow(words)
  })
})

test.each([
  ['GITHUB_PERSONAL_ACCESS_TOKEN', 'abc', true],
  ['DATABASE', 'postgres://me:word@db/shop', true],
  ['AWS_SECRET_ACCESS_KEY', '/abc/def', true],
  ['GOOGLE_APPLICATION_CREDENTIALS', '/home/me/account.json', false],
  ['JIRA_PROJECT_KEY', 'SHOP2024', false],
])('whether %s=%s is a secret', (name, value, isSecret) => {
  expect(holdsSecret(name, value)).toBe(isSecret)
})

test('a command line gives back the words that it was made from', () => {
  const word = fc.string({ unit: fc.constantFrom('a', ' ', '"', "'", '\\', '\n', '\r', '&', '>', '$1', 'é') })
  const property = fc.property(fc.array(word), (words) => {
    expect(splitCommand(joinCommand(words))).toEqual({ words })
  })
  fc.assert(property, { seed: 1, numRuns: 500 })
})
