import { readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import type { Input } from '@shared/contract'
import { MAX_FILE_CHARS } from '@shared/messages'
import { openStore } from '../../store/store'
import { tempFolder } from '../../testing/temp'
import { pdfOf, sample } from '../../tools/documents/testing/documents'
import { Driver, startLoom } from '../testing/driver'
import { call } from '../testing/fixture'
import { PATIENCE } from '../testing/waiting'

type Message = Omit<Input<'sessions.send'>, 'session_id'>

/** Runs a turn, and gives what the model got of the message. */
async function heard(loom: Driver, message: Message) {
  const { server } = loom.fixture
  server.script({ text: 'Done.' })
  await loom.service.call('sessions.send', { session_id: loom.id, ...message })
  await loom.next('turn_ended')
  return server.requests.at(-1)?.messages.at(-1) ?? { text: '', images: [] }
}

const upload = ({ service }: Driver, name: string, bytes: string | Buffer) =>
  service.call('composer.read_file', { name, data: Buffer.from(bytes).toString('base64') })

test('mentioned files, documents, images and folders reach the model, and the message stays as typed', async () => {
  const { loom } = await startLoom({
    files: {
      'src/cart.js': 'const total = 1\r\n',
      'Отчёт за май.txt': Buffer.from('\ufeffВыручка', 'utf16le'),
      'offer.pdf': pdfOf(['Net 30 days']),
      'shot.jpg': sample('turned.jpg'),
    },
  })
  const text = 'Ask @team about @src/cart.js:1, @"Отчёт за май.txt" (@offer.pdf) @shot.jpg and @src/'
  expect((await heard(loom, { text })).text).toBe(text)

  const sent = await heard(loom, { text, mentions: true })
  expect(sent.text).toContain(
    `${text}\n\n[Loom] The file src/cart.js holds:\n\`\`\`\nconst total = 1\n\`\`\``,
  )
  for (const part of ['Выручка', 'Net 30 days', 'The folder src/ holds:\n```\ncart.js'])
    expect(sent.text).toContain(part)
  expect(sent.images).toHaveLength(1)
  expect((await loom.view()).messages.items.at(-2)?.body).toMatchObject({ text, images: [] })
})

test('a mention gets no further than the model could unasked', async () => {
  const { loom, workspace } = await startLoom({
    files: {
      'vault/a.txt': 'SECRET',
      'vault.pdf': pdfOf(['SECRET']),
      '.env': 'SECRET',
      '.git/config': 'SECRET',
    },
    permissions: { deny: ['read_file(vault/**)'], ask: ['read_file(vault.pdf)'] },
  })
  const outside = join(tempFolder({ 'b.txt': 'SECRET' }), 'b.txt')
  symlinkSync(outside, join(workspace, 'link'))
  const text = `@vault/a.txt @vault.pdf @.env @.git/config @.git/ @link @${outside}`
  const sent = await heard(loom, { text, mentions: true })
  expect(sent.text).not.toContain('SECRET')
  expect(sent.text.match(/is not attached/g)).toHaveLength(7)
  expect((await heard(loom, { text: '@vault/', mentions: true })).text).not.toContain('a.txt')
})

test('a mention is found wherever the box suggests one, whatever follows it', async () => {
  const { loom } = await startLoom({ files: { a: 'ONE', b: 'TWO', c: 'THREE', d: 'FOUR', e: 'NONE' } })
  const { text } = await heard(loom, { text: "请看@a，然后 [@b] @c,@d's me@e", mentions: true })
  expect(text.match(/ONE|TWO|THREE|FOUR|NONE/g)).toEqual(['ONE', 'TWO', 'THREE', 'FOUR'])
})

test('a mention may name its lines in any form that the viewer takes', async () => {
  const { loom } = await startLoom({ files: { a: 'ONE', b: 'TWO', c: 'THREE' } })
  const { text } = await heard(loom, { text: '@a:1 @b#L1C2-L1C3 @c:1:1-2', mentions: true })
  expect(text.match(/ONE|TWO|THREE/g)).toEqual(['ONE', 'TWO', 'THREE'])
})

test('no link and no folder takes a mention past a rule', async () => {
  const { loom, workspace } = await startLoom({
    files: { 'vault/a': 'SECRET', '.env': 'SECRET', 'hr/SECRET': '', 'legal/SECRET': '' },
    permissions: {
      deny: ['read_file(vault/**)', 'list_directory(hr/**)'],
      ask: ['list_directory(legal/**)'],
    },
  })
  const links = { one: 'vault/a', two: 'vault', three: '.env', four: 'hr' }
  for (const [name, to] of Object.entries(links)) symlinkSync(join(workspace, to), join(workspace, name))
  const { text } = await heard(loom, { text: '@one @two/a @three @four/ @hr/ @legal/', mentions: true })
  expect(text).not.toContain('SECRET')
  expect(text.match(/is not attached/g)).toHaveLength(6)
})

test('long files share a fifth of the context, and the model can read on unasked', async () => {
  const long = Array.from({ length: 9000 }, (_, index) => `line ${index + 1}`).join('\n')
  const { loom, server, resultsSent } = await startLoom({
    files: { 'long.txt': long, 'short.txt': 'whole' },
    model: { context_window: 32_000 },
  })
  const files = [await upload(loom, 'log.txt', long)]
  const { text } = await heard(loom, { text: '@long.txt @short.txt', mentions: true, files })
  expect(text.length).toBeLessThan(32_000)
  expect(text.match(/too long to show whole/g)).toHaveLength(2)
  expect(text).toContain('short.txt holds:\n```\nwhole')

  const path = /All of its text is in (.+)\. Read on/.exec(text)?.[1] ?? ''
  await loom.turn([{ ...call.read(path), arguments: { path, offset: 9000 } }])
  expect([resultsSent()[0], loom.prompts]).toEqual([expect.stringContaining('line 9000'), 0])
  expect(server.requests.at(-1)?.messages.some((message) => message.text === text)).toBe(true)
  await loom.service.call('sessions.delete', { session_id: loom.id })
  expect(() => readFileSync(path)).toThrow('ENOENT')
})

test('files from outside reach the model without a word, and the workspace stays as it is', async () => {
  const { loom, workspace } = await startLoom()
  const files = await Promise.all(
    ['book.xlsx', 'contract.docx'].map((name) => upload(loom, name, sample(name))),
  )
  const { text } = await heard(loom, { text: '', files })
  expect(text).toMatch(/^\[Loom\] The attached file book.xlsx[^]*Row 1 \| A: [^]*attached file contract.docx/)
  expect((await loom.view()).session.title).toBe('book.xlsx')
  expect((await loom.service.call('files.list', { workspace })).items).toEqual([])

  const refused = {
    'a.zip': [Buffer.from('PK\x03\x04\0\0'), 'it is not text'],
    'b.txt': ['', 'it is empty'],
    'c.txt': ['x'.repeat(MAX_FILE_CHARS + 1), 'it has over 500,000 characters'],
    'd.pdf': [sample('locked.pdf'), 'it cannot be read. The file is locked with a password. Use a copy'],
  } as const
  for (const [name, [bytes, why]] of Object.entries(refused))
    await expect(upload(loom, name, bytes)).rejects.toThrow(`${name} is not attached: ${why}`)
})

test('a dropped path is a mention where it really lies in the workspace', async () => {
  const { loom, workspace } = await startLoom({ files: { 'my notes/a.md': '' } })
  const outside = tempFolder()
  symlinkSync(workspace, join(outside, 'link'))
  const locate = (path: string) => loom.service.call('composer.locate', { workspace, path })
  expect(await locate(join(outside, 'link/my notes/a.md'))).toMatchObject({ mention: '@"my notes/a.md"' })
  expect(await locate(join(workspace, 'my notes'))).toMatchObject({ mention: '@"my notes/"' })
  expect(await locate(outside)).toEqual({ mention: null, is_folder: true })
})

test('a draft outlasts its Loom, takes no late save, and goes with its session', async () => {
  const { loom, fixture, workspace } = await startLoom()
  const place = loom.id
  const save = (change: Omit<Input<'drafts.save'>, 'place'>, count: number, at = place) =>
    loom.service.call('drafts.save', { place: at, ...change, order: { writer: 'a', count } })
  const [first, second] = ['1', '2'].map((id) => ({ id, content: { name: `${id}.txt`, text: id } }))
  await save({ text: 'Hal', parts: [first!] }, 1)
  expect(await save({ parts: [second!, { id: '1' }, { id: '3' }] }, 2)).toEqual({ missing: ['3'] })
  await save({ text: 'Half' }, 3)
  await save({ text: '' }, 5, workspace)
  await save({ text: 'Sent already' }, 4, workspace)
  await loom.service.close()

  const { service } = await Driver.open(fixture, { id: place })
  expect((await service.call('drafts.list', {})).items).toEqual([
    { place, text: 'Half', parts: [second, first] },
  ])
  await service.call('sessions.delete', { session_id: place })
  await service.call('drafts.save', { place, text: '' })
  await expect(service.call('drafts.save', { place, text: 'Late' })).rejects.toMatchObject({
    code: 'not_found',
  })
  expect((await service.call('drafts.list', {})).items).toEqual([])
})

test('a message that a crash catches before it is stored is a draft again, and a stored one never', async () => {
  const user_message = 'grep -q Slow && touch began && sleep 600; true'
  const { loom, fixture, read, home } = await startLoom({ hooks: { user_message } })
  const { service } = await Driver.open(fixture, { id: loom.id })
  const drafts = async () => (await service.call('drafts.list', {})).items.map(({ text }) => text)
  await heard(loom, { text: 'Quick', mentions: true })
  await loom.service.call('drafts.save', { place: loom.id, text: 'Typed on' })
  const sending = loom.service.call('sessions.send', { session_id: loom.id, text: 'Slow', mentions: true })
  const refused = expect(sending).rejects.toThrow()
  await expect.poll(() => read('began'), PATIENCE).toBe('')
  expect(await drafts()).toEqual(['Typed on'])

  await loom.service.close()
  await refused
  // As from a crash just after the message was stored.
  const store = await openStore(home)
  await store.drafts.hold(loom.id, 'Quick', 0)
  await store.close()
  expect(await drafts()).toEqual(['Slow\nTyped on'])
  expect(await drafts()).toEqual(['Slow\nTyped on'])
})

test("earlier messages come newest first and once, the session's before the workspace's", async () => {
  const { loom, fixture, workspace } = await startLoom()
  for (const text of ['one', 'two', 'one']) await heard(loom, { text })
  await heard(await Driver.open(fixture), { text: 'other' })
  const history = async (query: { workspace: string; session_id?: string }) =>
    (await loom.service.call('composer.history', query)).texts
  expect(await history({ workspace, session_id: loom.id })).toEqual(['one', 'two', 'other'])
  expect(await history({ workspace })).toEqual(['other', 'one', 'two'])
  expect(await history({ workspace: tempFolder() })).toEqual([])
})
