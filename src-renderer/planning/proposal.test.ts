import type { Message } from '@shared/messages'
import { expect, it } from 'vitest'
import { proposedPlan } from './proposal'

const reply = (text: string, stop = 'end') => ({ role: 'assistant', stop, parts: [{ type: 'text', text }] })
const user = { role: 'user', text: 'Add coupons' }
const STEPS = reply('1. Add the file\n2. Test it')
const offered = (...bodies: object[]) =>
  proposedPlan(bodies.map((body, seq) => ({ seq, turn: 1, body }) as Message))

it.each([
  '1. Add the file\n2. Test it',
  '### Schritt 1: Datei\nText\n### Schritt 2: Test',
  '**1)** Добавить\r\n**2)** Проверить',
  '1、添加文件\n2、测试',
  '- [ ] Add the file\n- [ ] Test it',
  'I propose to change one line of cart.js.',
  '## Steps\n- Add the file\n- Test it',
  'My plan: change one line of cart.js.',
])('takes %j for a plan', (text) => expect(offered(user, reply(text))).toBe(1))

it.each(['It adds up a cart.', 'It has:\n- a cart\n- a test', 'See:\n```\n1: plan\n2: b\n```', 'A planet.'])(
  'takes %j for an answer',
  (text) => expect(offered(user, reply(text))).toBeUndefined(),
)

it('offers any answer to a request for a plan, and one that has set up to-dos', () => {
  const bullets = reply('- Add the file\n- Test it')
  expect(offered({ role: 'user', text: 'Plan the coupons' }, bullets)).toBe(1)
  expect(offered(user, { role: 'tool', details: { type: 'todos' } }, bullets)).toBe(2)
})

it('offers what follows a denied change, also with news after it', () => {
  const denied = { role: 'tool', outcome: 'denied' }
  expect(offered(user, denied, reply('I would edit cart.js.'), { role: 'notice' })).toBe(2)
})

it.each([
  ['was cut off', [user, reply('1. a\n2. b', 'length')]],
  ['has been answered', [STEPS, user]],
  ['was followed by a failure', [STEPS, { role: 'notice', error: {} }]],
  ['reports on what a command changed', [user, { role: 'tool', recorded: { changes: 1 } }, STEPS]],
  ['reports on edits made', [user, { role: 'tool', outcome: 'ok', details: { type: 'diff' } }, STEPS]],
])('does not offer a list that %s', (_, bodies) => expect(offered(...bodies)).toBeUndefined())
