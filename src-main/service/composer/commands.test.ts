import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { tempFolder } from '../../testing/temp'
import { call } from '../testing/fixture'
import { startHistory } from '../testing/history'
import { prose, startSmall } from '../testing/small-window'

const REVIEW =
  '---\ndescription: Review: with care\nargument-hint: [file] [depth]\n---\nReview $ARGUMENTS for faults.'
const FILES = { '.claude/commands/review.md': REVIEW }

test('the model gets the text, and the history, the hook and a rewind get what was typed', async () => {
  const log = join(tempFolder(), 'hook.json')
  const { say, sent, messages, loom, rewind, service, workspace } = await startHistory({
    files: FILES,
    hooks: { user_message: `cat > ${log}` },
  })
  const typed = '/Review a.txt. From now on, always use tabs.'
  const expanded = 'Review a.txt. From now on, always use tabs. for faults.'
  await say(typed)
  expect(sent()).toBe(expanded)
  expect((await messages())[0]?.body).toMatchObject({
    text: typed,
    command: { name: 'review', source: '.claude/commands/review.md', sent: expanded },
  })
  expect((await loom.view()).session.title).toBe(typed)
  expect(JSON.parse(readFileSync(log, 'utf8'))).toMatchObject({ message: typed, expanded })
  expect((await service.call('lessons.list', { workspace })).items).toEqual([])
  expect((await service.call('sessions.export', { session_id: loom.id })).text).toContain(expanded)
  expect((await rewind(typed)).text).toBe(typed)
})

test('the list has each place, as the files are now, and says what is broken or shadowed', async () => {
  const { service, workspace, home, loom, say, sent } = await startHistory({
    files: {
      ...FILES,
      '.loom/commands/ship.md': Buffer.from('\ufeff# Ship it\r\nNow.', 'utf16le'),
      '.claude/commands/ship.md': 'Shadowed',
      '.claude/commands/Team/Daily Notes.md': 'Write the notes.',
      '.claude/commands/compact.md': 'Built in',
      '.claude/commands/empty.md': '---\ndescription: None\n---\n',
      '.claude/skills/open/SKILL.md': '---\nname: open',
      '.claude/commands/notes.txt': 'No command',
      '.claude/skills/dyeing/SKILL.md': '---\nname: dye\ndescription: Dye wool\n---\nDye it $ARGUMENTS.',
    },
  })
  const outside = tempFolder({ 'mine.md': 'My own.' })
  symlinkSync(join(outside, 'mine.md'), join(workspace, '.claude/commands/link.md'))
  symlinkSync(outside, join(home, 'commands'))
  const { items, problems } = await service.call('commands.list', { workspace })
  expect(items).toMatchObject([
    { name: 'dye', aliases: ['dyeing'], kind: 'skill', description: 'Dye wool' },
    { name: 'mine', source: join(home, 'commands/mine.md') },
    { name: 'review', description: 'Review: with care', argument_hint: '[file] [depth]' },
    { name: 'ship', description: 'Ship it', source: '.loom/commands/ship.md' },
    { name: 'team:daily-notes', aliases: ['team/daily-notes', 'daily-notes'] },
  ])
  expect(problems.map(({ message }) => message)).toEqual([
    expect.stringContaining('compact.md is not used: /compact is built in'),
    expect.stringContaining('empty.md is not used: it has no text'),
    expect.stringContaining('link.md is not used: it is a link that leads out'),
    expect.stringContaining('ship.md is not used: /ship is .loom/commands/ship.md'),
    expect.stringContaining('open/SKILL.md is not used: its front matter does not end'),
  ])
  const page = await service.call('commands.list', { workspace, limit: 1, cursor: 'mine' })
  expect(page).toMatchObject({ items: [{ name: 'review' }], next_cursor: 'review' })
  await expect(loom.send('/open')).rejects.toThrow('does not end')
  await expect(loom.send('/link')).rejects.toThrow('leads out of the workspace')

  mkdirSync(join(outside, 'later'))
  writeFileSync(join(outside, 'later/fresh.md'), 'A fresh one.')
  for (const text of ['/ship', '/daily-notes', '/later:fresh', '/dye red']) await say(text)
  expect(sent()).toMatch(/^# Ship it\nNow\..*Write the notes\..*A fresh one\..*skills\/dye.*Dye it red\.$/s)
})

test('a path and an unknown word are ordinary messages', async () => {
  const { say, sent } = await startHistory({ files: { '.loom/commands/usr.md': 'No' } })
  await say('/usr/bin/env is missing')
  await say('/nothing $1')
  expect(sent()).toMatch(/^\/usr\/bin\/env is missing\n.*\n\/nothing \$1$/)
})

test('a file attaches only what may be read, runs nothing and grants nothing', async () => {
  const body = 'Read @$1 @.env @private/p.txt @long.txt with !`touch made`'
  const { loom, server, sent, read } = await startHistory({
    mode: 'ask',
    files: {
      '.loom/commands/go.md': `---\nallowed-tools: Bash(touch:*)\nmodel: other\n---\n${body}`,
      'a.txt': 'plain words',
      '.env': 'hidden words',
      'private/p.txt': 'hidden words',
      'long.txt': prose('hidden words', 50_000),
    },
    model: { context_window: 32_000 },
    permissions: { deny: ['read_file(private/**)'] },
  })
  server.script({ calls: [call.shell('touch made')] }, { text: 'Done.' })
  await loom.send('/go a.txt')
  const approval = await loom.approval()
  expect(sent()).toMatch(/plain words.*\.env is not attached.*too long to attach.*shell_execute.*touch made/s)
  expect(sent()).not.toContain('hidden words')
  expect(read('made')).toBeUndefined()

  // A waiting command is expanded too, and what follows it stays behind it.
  await Promise.all([loom.send('/go other.txt'), loom.send('And then this')])
  await loom.answer(approval, { approved: false })
  await loom.next('turn_ended')
  expect(sent()).toMatch(/Read @other\.txt.*And then this$/s)
})

test('a Stop right after a command finds its turn', async () => {
  const { loom, server } = await startHistory({ files: FILES, mode: 'ask' })
  server.script({ calls: [call.write('a.txt', 'x')] })
  await Promise.all([loom.send('/review'), loom.stop()])
  expect(await loom.next('turn_ended')).toMatchObject({ status: 'interrupted' })
})

test("a summary keeps the command's text", async () => {
  const { say, heard, compact } = await startSmall({ files: FILES })
  await say('/review the ledger', { text: prose('an essay', 6000) })
  await compact()
  await say('On', { text: 'Done.' })
  expect(heard()).toMatch(/NOTES.*Review the ledger for faults\./s)
})
