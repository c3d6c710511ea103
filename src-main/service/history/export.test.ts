import fc from 'fast-check'
import { createElement } from 'react'
import { renderToStaticMarkup } from 'react-dom/server'
import Markdown from 'react-markdown'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { Message, type MessageBody, NO_USAGE } from '@shared/messages'
import { call } from '../testing/fixture'
import { startHistory } from '../testing/history'
import { markdownOf } from './markdown'

test('Markdown has the current branch and the changes, and JSON has every branch', async () => {
  const { say, rewind, service, session_id, messages } = await startHistory()
  await say('first', [call.write('a.txt', 'two\nlines')])
  await say('dropped', [call.write('b.txt', 'b')])
  await rewind('dropped')
  await say('other')

  const { text, file_name } = await service.call('sessions.export', { session_id })
  expect(file_name).toBe(`loom-first-${session_id}.md`)
  expect(text).toContain('## Turn 3\n\n### You\n\n```text\nother\n```\n')
  expect(text).toContain('**Call** `write_file`\n\n```text\npath: a.txt\ncontent:\ntwo\nlines\n```\n')
  expect(text).toContain('- Turn 1: create `a.txt`\n- Turn 2, on another branch: create `b.txt`\n')
  expect(text).not.toContain('dropped')

  const json = await service.call('sessions.export', { session_id, format: 'json' })
  const whole = z.looseObject({ messages: z.array(Message) }).parse(JSON.parse(json.text))
  expect(whole).toMatchObject({
    id: session_id,
    head: (await messages()).at(-1)?.seq,
    branches: [{ title: 'dropped' }],
    changes: [{ path: 'a.txt' }, { path: 'b.txt' }],
  })
  expect(whole.messages).toHaveLength(11)
})

test('a title stays until it is changed, and gives a file name that any system takes', async () => {
  const { say, service, session_id } = await startHistory()
  const rename = (title: string) => service.call('sessions.update', { session_id, title })
  for (const [title, name] of [
    ['CON', 'loom-con'],
    ['../a\\b:c*?"<>|. ', 'loom-a-b-c'],
    ['修'.repeat(200), `loom-${'修'.repeat(50)}`],
    ['🎉', 'loom'],
  ] as const) {
    await rename(title)
    expect((await service.call('sessions.export', { session_id })).file_name).toBe(`${name}-${session_id}.md`)
  }
  await expect(rename('\u001b\0')).rejects.toThrow('visible character')
  await rename('Two\n\u001blines')
  await say('first')
  expect((await service.call('sessions.list', {})).items).toMatchObject([{ title: 'Two lines' }])
})

test('no text in a session changes the structure of its Markdown', async () => {
  const { session } = await (await startHistory()).loom.view()
  function tagsWith(text: string) {
    const bodies: MessageBody[] = [
      { role: 'user', text, images: [] },
      {
        role: 'assistant',
        parts: [
          { type: 'thinking', text },
          { type: 'text', text },
          { type: 'tool_call', id: 'c', name: text, arguments: JSON.stringify({ [text]: text }) },
          { type: 'tool_call', id: 'd', name: text, arguments: text },
        ],
        model: text,
        origin: '',
        stop: 'end',
        usage: NO_USAGE,
      },
      { role: 'tool', call_id: 'c', name: text, outcome: 'ok', text, summary: text },
      { role: 'notice', text },
    ]
    const messages = bodies.map((body): Message => ({ seq: 1, parent: null, turn: 1, created_at: 0, body }))
    const own = { session: { ...session, title: text, workspace: text }, messages }
    const markdown = [...markdownOf(own, [], [own])].join('')
    return renderToStaticMarkup(createElement(Markdown, null, markdown)).match(/<\/?\w+/g)
  }
  const marks = [
    '`',
    '```',
    '````',
    '~~~',
    '\n',
    '\r',
    '# ',
    '> ',
    '*a*',
    '_a_',
    '![a](b)',
    '<http://a>',
    '\\',
    ' ',
  ]
  const markup = fc.string({ unit: fc.constantFrom(...marks) }).filter((text) => text.trim() !== '')
  const plain = tagsWith('plain')
  fc.assert(
    fc.property(markup, (text) => {
      expect(tagsWith(text)).toEqual(plain)
    }),
    { seed: 3 },
  )
})
