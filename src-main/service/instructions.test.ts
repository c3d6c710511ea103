import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { describe, expect, test } from 'vitest'
import { tempFolder } from '../testing/temp'
import { Driver } from './testing/driver'
import { call } from './testing/fixture'
import { startHistory } from './testing/history'
import { expectToExtend, prose, startSmall } from './testing/small-window'
import { startTask } from './testing/task-driver'
import { submitPlan, submitVerdict } from './testing/task-script'

const TREE = {
  'api/AGENTS.md': 'RULE-api',
  'api/CLAUDE.md': 'RULE-unused',
  'api/a.txt': 'a',
  'api/db/CLAUDE.md': 'RULE-db',
  'api/db/b.txt': 'b',
  'api-docs/AGENTS.md': 'RULE-docs',
  'web/AGENTS.md': 'RULE-web',
  'web/c.txt': 'c',
}

const rulesIn = (text = ''): string[] => [...text.matchAll(/RULE-(\w+)/g)].map(([, name = '']) => name)

describe('in subfolders', () => {
  test.each(['chat', 'anthropic'] as const)(
    'those on the way come once, outermost first, and extend the request (%s)',
    async (format) => {
      const { say, sent, server, loom } = await startHistory({ files: TREE, format })
      await say('One', [call.read('api/db/b.txt'), call.read('api/a.txt')], [call.read('api/db/b.txt')])
      await say('Two', [call.read('api/a.txt')])
      expect(rulesIn(JSON.stringify(server.requests[0]?.body))).toEqual([])
      expect(rulesIn(JSON.stringify(server.requests[1]?.body))).toEqual(['api', 'db'])
      expect(rulesIn(sent())).toEqual(['api', 'db'])
      expect(sent()).toContain('hold for work in api/db/ and below')
      expectToExtend(server.requests[4]!, server.requests[2]!)
      expect(loom.notices.map(({ text }) => text)).toEqual([
        'The model was given the instructions for api/ (api/AGENTS.md).',
        'The model was given the instructions for api/db/ (api/db/CLAUDE.md).',
      ])
    },
  )

  test('each kind of call brings them, and a first write still runs', async () => {
    const calls = {
      write: call.write('write/new/x.txt', 'x'),
      list: { name: 'list_directory', arguments: { path: 'list' } },
      move: call.move('top.txt', 'move/top.txt'),
      remove: call.delete('remove/x.txt'),
      named: call.shell('cat named/x.txt'),
      entered: call.shell('(cd list && true); cd entered && echo here'),
    }
    const files = Object.keys({ ...calls, untouched: 0 }).flatMap((name) => [
      [`${name}/AGENTS.md`, `RULE-${name}`],
      [`${name}/x.txt`, 'x'],
    ])
    const { say, sent, read } = await startHistory({ files: { ...Object.fromEntries(files), 'top.txt': '' } })
    await say('Go', [{ name: 'list_directory', arguments: { depth: 3 } }, ...Object.values(calls)])
    expect(rulesIn(sent())).toEqual(Object.keys(calls))
    expect(read('write/new/x.txt')).toBe('x')

    await say('On', [call.read('write/new/x.txt')], [call.write('write/new/AGENTS.md', 'RULE-made')])
    expect(rulesIn(sent()).at(-1)).toBe('made')
  })

  test('a change and a removal are told before the next turn, and follow a rewind, a fork and a restart', async () => {
    const started = await startHistory({ files: TREE })
    const { say, sent, write, workspace, rewind, service, session_id, fixture } = started
    await say('One', [call.read('web/c.txt')])
    await say('Two', [call.read('api/a.txt')])
    await rewind('Two')
    await say('Three', [call.read('api/a.txt'), call.read('web/c.txt')])
    expect(rulesIn(sent())).toEqual(['web', 'api'])

    write('api/AGENTS.md', 'RULE-newer')
    rmSync(join(workspace, 'web/AGENTS.md'))
    await say('Four')
    expect(sent()).toMatch(/replace the earlier.*RULE-newer.*for web\/ no longer hold\.\s+Four/s)

    const fork = await service.call('sessions.fork', { session_id })
    await service.close()
    const later = await Driver.open(fixture, { id: fork.id })
    await later.turn([call.read('api/db/b.txt'), call.read('web/c.txt')])
    expect(rulesIn(sent())).toEqual(['web', 'api', 'newer', 'db'])
    expect(later.notices).toHaveLength(1)
  })

  test('rules, dependencies and links keep them back, which is said once', async () => {
    const { say, server, loom, workspace } = await startHistory({
      files: { ...TREE, 'node_modules/x/AGENTS.md': 'RULE-x', 'node_modules/x/i.js': '', 'out/o.txt': '' },
      permissions: { deny: ['read_file(web/**)'], ask: ['read_file(api/AGENTS.md)'] },
    })
    symlinkSync(join(tempFolder({ file: 'RULE-outside' }), 'file'), join(workspace, 'out/AGENTS.md'))
    await say('Go', ['web/c.txt', 'api/a.txt', 'node_modules/x/i.js', 'out/o.txt', 'out'].map(call.read))
    await say('Again', [call.read('api/a.txt')])
    expect(rulesIn(JSON.stringify(server.requests.at(-1)?.body))).toEqual([])
    expect(loom.notices.map(({ text }) => text).sort()).toEqual([
      expect.stringContaining('api/AGENTS.md is not used: a permission rule'),
      expect.stringContaining('out/AGENTS.md is not used: it is a link'),
    ])
  })

  test('they outlast summaries, and do not come twice', async () => {
    const { say, heard, compact, summaries } = await startSmall({ files: TREE })
    await say('Go', { calls: [call.read('api/db/b.txt')] }, { text: prose('an essay', 5000) })
    await compact()
    await say('On', { text: prose('another', 5000) })
    await compact()
    expect(summaries()).toHaveLength(2)
    await say('Again', { calls: [call.read('api/db/b.txt')] }, { text: 'Done.' })
    expect(rulesIn(heard())).toEqual(['api', 'db'])
  })

  test('in a small context they are cut or put off in plain sight, and what a summary drops comes again', async () => {
    const names = ['a', 'b', 'c', 'd']
    const files = Object.fromEntries(
      names.map((name) => [`${name}/AGENTS.md`, `RULE-${name} ${prose(name, 20_000)}`]),
    )
    const { say, heard, loom, compact } = await startSmall({ files })
    const list = (path: string) => ({ name: 'list_directory', arguments: { path } })
    await say('Go', { calls: [call.shell('ls a b c d')] }, { text: 'Done.' })
    expect(rulesIn(heard())).toEqual(['a', 'b'])
    expect(heard()).toContain('The rest is in a/AGENTS.md')
    expect(loom.notices.filter(({ warning }) => warning).map(({ text }) => text)).toEqual([
      expect.stringContaining('too long for its context'),
      expect.stringContaining('too long for its context'),
      expect.stringContaining('c/, d/ do not fit in this step'),
    ])
    await compact()
    await say('On', { text: 'Yes.' })
    expect(rulesIn(heard())).toEqual(['b'])
    await say('Again', { calls: [list('a'), list('b')] }, { text: 'Done.' })
    expect(rulesIn(heard())).toEqual(['b', 'a'])
  })

  test('a subtask hears them, and its verifier does not', async () => {
    const { task, sent } = await startTask(
      {
        planner: [submitPlan({ id: 'a', verification_tier: 2 })],
        a: [{ calls: [call.write('api/new.txt', 'x')] }, { text: 'Written.' }],
        verifier: [{ calls: [call.read('api/new.txt')] }, submitVerdict(true, 0.9)],
      },
      { files: TREE },
    )
    await task.ended()
    expect(rulesIn(JSON.stringify(sent.of('a').at(-1)?.body))).toEqual(['api'])
    expect(sent.of('verifier')).toHaveLength(2)
    expect(rulesIn(JSON.stringify(sent.of('verifier')))).toEqual([])
  })
})

test("a rule for every file, or one that only asks, leaves the workspace's own and a typed command alone", async () => {
  const files = {
    'AGENTS.md': 'RULE-main',
    'CLAUDE.local.md': 'RULE-local',
    '.loom/commands/go.md': 'RULE-go',
  }
  const { say, server, loom } = await startHistory({
    files,
    permissions: { deny: ['read_file(**)', 'read_file(*.local.md)'], ask: ['read_file', 'read_file(*.md)'] },
  })
  await say('/go')
  expect(rulesIn(JSON.stringify(server.requests[0]?.body)).sort()).toEqual(['go', 'main'])
  expect(loom.notices).toMatchObject([{ text: expect.stringMatching(/^CLAUDE.local.md .* rule/) }])
})

test("the user's own come before the workspace's, also through a link, and a change comes as a message", async () => {
  const { say, sent, server, home } = await startHistory({ files: { 'AGENTS.md': 'RULE-workspace' } })
  const dotfiles = tempFolder({ 'mine.md': 'RULE-user @more.md', 'more.md': 'RULE-more' })
  symlinkSync(join(dotfiles, 'mine.md'), join(home, 'CLAUDE.md'))
  await say('One')
  writeFileSync(join(home, 'AGENTS.md'), 'RULE-newer')
  await say('Two')
  expect(rulesIn(server.requests[1]?.system)).toEqual(['user', 'more', 'workspace'])
  expect(rulesIn(sent())).toEqual(['newer'])
})

test('imports come once each, and only where the model could read them', async () => {
  const outside = join(tempFolder({ 'x.md': 'RULE-outside' }), 'x.md')
  const { say, server, loom } = await startHistory({
    files: {
      '.claude/CLAUDE.md': `RULE-main. See @../docs/a.md, not \`@../code.md\` or me@../code.md. @nobody @../.env @../private/p.md @${outside} @../long.md`,
      'CLAUDE.local.md': 'RULE-local @docs/b.md',
      'docs/a.md': 'RULE-a (@b.md)',
      'docs/b.md': 'RULE-b @a.md @../.claude/CLAUDE.md',
      'code.md': 'RULE-code',
      '.env': 'RULE-secret',
      'private/p.md': 'RULE-private',
      'long.md': `RULE-long ${prose('it', 30_000)}`,
    },
    model: { context_window: 32_000 },
    permissions: { deny: ['read_file(private/**)'] },
  })
  await say('One')
  await say('Two')
  expect(rulesIn(server.requests[1]?.system)).toEqual(['main', 'a', 'b', 'local'])
  expect(loom.notices.map(({ text }) => text)).toEqual(
    ['may hold secrets', 'a permission rule', 'outside the workspace', 'too much of the context'].map((why) =>
      expect.stringContaining(why),
    ),
  )
})

test('a file that joins AGENTS.md, and a new skill, come as messages and are called what they are', async () => {
  const { say, sent, write, loom, workspace } = await startHistory({ files: { 'AGENTS.md': 'RULE-main' } })
  await say('One')
  write('CLAUDE.local.md', 'RULE-local')
  mkdirSync(join(workspace, '.agents/skills/dye'), { recursive: true })
  write('.agents/skills/dye/SKILL.md', '---\nname: dye\ndescription: RULE-skill\n---\nDye it.')
  await say('Two')
  expect(rulesIn(sent())).toEqual(['main', 'local', 'skill'])
  expect(loom.notices.map(({ text }) => text)).toEqual([
    'More instructions now apply (CLAUDE.local.md). The model was told.',
    'The skills have changed. The model was told.',
  ])
})

test('a session from before skills and your own instructions goes on with no news', async () => {
  const { say, loom, home } = await startHistory({ files: { 'AGENTS.md': 'Use tabs.' } })
  await say('One')
  const db = new Sqlite(join(home, 'state.db'))
  db.prepare(
    "UPDATE sessions SET briefing = json_object('system', 'Old', 'date', briefing ->> 'date', 'instructions', ?)",
  ).run("# The workspace's instructions (AGENTS.md)\n\nUse tabs.")
  db.close()
  await say('Two')
  expect(loom.notices).toEqual([])
})
