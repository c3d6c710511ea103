import { expect, test, vi } from 'vitest'
import { inOrder } from './in-order'
import { ownerOf } from './key-owner'

function owner(keys: string, system: 'mac' | 'windows' | 'linux', hasSelection = false) {
  const has = (name: string) => keys.includes(`${name}+`)
  const key = keys.split('+').at(-1) ?? ''
  const held = { ctrlKey: has('Ctrl'), shiftKey: has('Shift'), altKey: has('Alt'), metaKey: has('Cmd') }
  return ownerOf({ key, code: '', ...held }, { system, hasSelection })
}

test.each([
  ['Escape', 'linux', 'shell'],
  ['Tab', 'linux', 'shell'],
  ['Ctrl+c', 'linux', 'shell'],
  ['Ctrl+v', 'linux', 'shell'],
  ['Ctrl+v', 'windows', 'window'],
  ['Ctrl+Alt+0', 'windows', 'shell'],
  ['Ctrl+Shift+C', 'linux', 'copy'],
  ['Ctrl+Shift+P', 'linux', 'window'],
  ['Ctrl+`', 'mac', 'window'],
  ['Cmd+k', 'mac', 'window'],
  ['Shift+F6', 'linux', 'window'],
  ['Ctrl+PageDown', 'linux', 'next'],
] as const)('%s on %s is for: %s', (keys, system, expected) => {
  expect(owner(keys, system)).toBe(expected)
})

test('Ctrl+C copies a selection, but not on a Mac', () => {
  expect([owner('Ctrl+c', 'linux', true), owner('Ctrl+c', 'mac', true)]).toEqual(['copy', 'shell'])
})

test('keys keep their order where the first request is the slowest', async () => {
  const arrived: string[] = []
  let ticks = 20
  const type = inOrder(
    async (data) => {
      for (let left = (ticks /= 2); left > 0; left--) await Promise.resolve()
      arrived.push(data)
    },
    expect.unreachable as () => void,
  )
  for (const key of 'ls\r') type(key)
  await vi.waitFor(() => expect(arrived).toEqual(['l', 's\r']))
})
