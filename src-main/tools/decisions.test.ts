import { expect, test, vi } from 'vitest'
import { literalDestination, resolveDestination } from '../network/addresses'
import type { Gate } from './authorize'
import { Decisions } from './decisions'

const gate = (approve: Gate['approve']): Gate => ({
  policy: async () => ({
    mode: 'ask',
    sandbox: 'on',
    allow: [],
    ask: [],
    deny: [],
    workspace: '/w',
    home: '/h',
    outputFolder: '/h/o',
  }),
  isHeld: () => false,
  allowAlways: async () => undefined,
  approve,
})

test("a call asks about localhost once, and does not wait for another session's question", async () => {
  const named = literalDestination('localhost', 3000)
  void new Decisions(
    gate(() => new Promise(() => undefined)),
    'call_0',
  ).reach(named)
  const approve = vi.fn(async () => ({ approved: true }))
  const decisions = new Decisions(gate(approve), 'call_0')
  const { destination } = await resolveDestination('localhost', 3000)
  expect(await Promise.all([decisions.reach(named), decisions.reach(destination)])).toEqual([
    undefined,
    undefined,
  ])
  expect(approve).toHaveBeenCalledOnce()
})
