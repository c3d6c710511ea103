import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { SearchHit, type Snippet } from '@shared/history'
import { type MessageBody, NO_USAGE, type ReplyPart } from '@shared/messages'
import { allPages } from '@shared/page'
import { tempFolder } from '../../testing/temp'
import { openStore } from '../store'

const said = (text: string): MessageBody => ({ role: 'user', text, images: [] })

function reply(...parts: ReplyPart[]): MessageBody {
  return { role: 'assistant', parts, model: 'm', origin: 'o', stop: 'end', usage: NO_USAGE }
}

function bracketed(snippet: Snippet = []): string {
  return snippet.map(({ text, match }) => (match ? `[${text}]` : text)).join('')
}

async function open() {
  const store = await openStore(tempFolder())
  onTestFinished(() => store.close())
  return {
    store,
    find: async (text: string, workspace?: string) =>
      (await store.search.find(text, { limit: 1000 }, workspace)).items,
    async add(bodies: MessageBody[], workspace = '/w') {
      const { id } = await store.sessions.create(workspace, { model: 'm', permission_mode: 'ask' })
      await store.sessions.update(id, { title: '§' })
      for (const body of bodies) await store.messages.append(id, body, { opensTurn: body.role === 'user' })
      return id
    },
  }
}

test.each([
  ['call getUserName now', 'username', 'call get[UserName] now'],
  ['see src/auth/login.ts', 'auth/log', 'see src/[auth/log]in.ts'],
  ['Crème brûlée', 'CREME brulee', '[Crème] [brûlée]'],
  ['cafe\u0301 au lait', 'café', '[cafe\u0301] au lait'],
  ['Die Straße dort', 'strasse', 'Die [Straße] dort'],
  ['ΟΔΟΣ Привет', 'οδος привет', '[ΟΔΟΣ] [Привет]'],
  ['请修复登录问题', '登录', '请修复[登录]问题'],
  ['请修复登录问题', '题', '请修复登录问[题]'],
  ['ﾃｽﾄを実行', 'テスト', '[ﾃｽﾄ]を実行'],
  ['로그인 오류를 수정', '오류', '로그인 [오류]를 수정'],
  ['in C++ or Go', 'c++ go', 'in [C++] or [Go]'],
  ['a => b 🎉', '=> 🎉', 'a [=>] b [🎉]'],
  ['rm -rf x AND NEAR(y)', '-rf AND NEAR(', 'rm [-rf] x [AND] [NEAR(]y)'],
  ['key: "*"', '"*"', 'key: ["*"]'],
  ['two\n  words, words two', '"two words"', '[two words], words two'],
  ['a needle', '"need*', 'a [need]le'],
  ['one\0two', 'one\0two', '[one] [two]'],
  ['<b>bold</b>', '<b>', '[<b>]bold</b>'],
])('%j is found by %j', async (text, query, shown) => {
  const { add, find } = await open()
  await add([said('-')])
  const id = await add([said(text)])
  const hits = await find(query)
  expect(hits.map((hit) => [hit.id, bracketed(hit.matches[0]?.snippet)])).toEqual([[id, shown]])
})

test('what was said and done is found, and neither images nor signatures are', async () => {
  const { store, add, find } = await open()
  const command = JSON.stringify({ command: 'grep "a b"\nmake lint' })
  const id = await add([
    { role: 'user', text: 'question', images: [{ media_type: 'image/png', data: 'pixelpixel00' }] },
    reply(
      { type: 'thinking', text: '', opaque: { signature: 'sealed' } },
      { type: 'text', text: 'answer' },
      { type: 'tool_call', id: 'c', name: 'shell_execute', arguments: command },
      { type: 'tool_call', id: 'd', name: 'read_file', arguments: '{"path": "broken' },
    ),
    {
      role: 'tool',
      call_id: 'c',
      name: 'shell_execute',
      outcome: 'ok',
      summary: 'Ran it',
      text: `first ${'. '.repeat(9000)} middle ${'. '.repeat(9000)} last`,
    },
    { role: 'notice', text: 'You undid' },
  ])
  await store.sessions.update(id, { title: 'Renamed' })
  const roles = {
    question: 'user',
    answer: 'assistant',
    'b" make': 'assistant',
    broken: 'assistant',
    '"ran it"': 'tool',
    'first last': 'tool',
    undid: 'notice',
    renamed: 'title',
    pixel: undefined,
    sealed: undefined,
    middle: undefined,
    command: undefined,
  }
  for (const [query, role] of Object.entries(roles)) {
    expect([query, (await find(query))[0]?.matches[0]?.role]).toEqual([query, role])
  }
})

test('each word must be in the session, and messages with the most words come first', async () => {
  const { add, find } = await open()
  const id = await add([...Array.from({ length: 7 }, () => said('alpha')), said('beta'), said('gamma alpha')])
  await add([said('alpha, and the trigrams bet eta')])
  const [hit, ...others] = await find('alpha beta gamma')
  expect([hit?.id, others]).toEqual([id, []])
  expect(hit?.matches.map(({ turn }) => turn)).toEqual([9, 1, 2, 3, 4])
  expect(await find('alpha beta')).toHaveLength(1)
  expect(await find('alpha absent')).toEqual([])
})

test('a snippet is short, and holds a match from deep in a long message', async () => {
  const { add, find } = await open()
  await add([said(`${'größe ﬁ '.repeat(5000)}Needle${' hay'.repeat(5000)}`)])
  const shown = bracketed((await find('needle'))[0]?.matches[0]?.snippet)
  expect(shown).toMatch(/^….*größe ﬁ \[Needle\] hay.*…$/)
  expect(shown.length).toBeLessThan(170)
})

test('results come in pages, from one workspace or all, and no words match everything', async () => {
  const { store, add, find } = await open()
  const ids = []
  for (const workspace of ['/a', '/b', '/a', '/a', '/b']) {
    ids.push(await add([said('wanted')], workspace))
    await add([said('other')], workspace)
  }
  const pages = await allPages((query) => store.search.find('wanted', query), 2)
  expect(pages.map((page) => page.length)).toEqual([2, 2, 1])
  expect(new Set(pages.flat().map(({ id }) => id))).toEqual(new Set(ids))
  expect(await find('wanted', '/b')).toHaveLength(2)
  expect(await find(' \n')).toHaveLength(10)
})

const SYNTAX = ['"', '*', '-', ' AND ', 'OR', 'NOT ', 'NEAR(', ')', ':', '^', '+', '{', "'", '\\', '%', '\0']
const ODD = ['\u0301', '\ud83d', '\u00a8', '\ufeff', '\uffff', 'ﬁ', 'ẞ', 'İ', '＂', '登', ' ', 'a', 'terms:']
const anyText = fc.string({
  unit: fc.oneof(
    fc.constantFrom(...SYNTAX, ...ODD),
    fc.string({ unit: 'binary', minLength: 1, maxLength: 1 }),
  ),
  maxLength: 20,
})

test('any text is a valid query, and any part of a message finds it', async () => {
  const { add, find } = await open()
  const property = fc.asyncProperty(anyText, anyText, anyText, async (before, part, after) => {
    const id = await add([said(`${before}_${part}_${after}`)])
    const hits = SearchHit.array().parse(await find(part))
    expect(hits.map((hit) => hit.id)).toContain(id)
  })
  await fc.assert(property, { seed: 3, numRuns: 200 })

  const long = Array.from({ length: 2000 }, (_, index) => index.toString(36)).join(' ')
  const id = await add([said(long), said(long.replaceAll(' ', ''))])
  for (const query of [long, long.replaceAll(' ', '')]) expect(await find(query)).toMatchObject([{ id }])
  expect(await find('"'.repeat(1_000_000))).toEqual([])
})

test('the end of a turn leaves none of its steps waiting for the index, however long their outputs', async () => {
  const { store, add, find } = await open()
  const outputs = ['first', 'second', 'third'].map((word): MessageBody => {
    return {
      role: 'tool',
      call_id: word,
      name: 'n',
      outcome: 'ok',
      summary: '',
      text: `${word} `.repeat(40_000),
    }
  })
  const id = await add([said('Go'), ...outputs, reply({ type: 'text', text: 'Done' })])
  expect(await find('third done')).toMatchObject([{ id }])
  expect(await store.search.indexSome()).toBe(false)
})
