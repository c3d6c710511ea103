import { ACTION_IDS, ACTIONS } from '@shared/actions'
import { describe, expect, test, vi } from 'vitest'

async function actionsOf(userAgent: string, press: Partial<KeyboardEvent>): Promise<string[]> {
  vi.stubGlobal('navigator', { userAgent })
  vi.resetModules()
  const { shortcutOf } = await import('./keys')
  const event = { code: '', ctrlKey: false, metaKey: false, altKey: false, shiftKey: false, ...press }
  return ACTION_IDS.filter((id) => {
    const { keys } = ACTIONS[id]
    return keys && shortcutOf(keys).matches(event as KeyboardEvent)
  })
}

describe.each([
  ['Linux', { ctrlKey: true }],
  ['Mac', { metaKey: true }],
])('on %s', (system, command) => {
  test.each([
    ['a letter', { key: 'p', code: 'KeyP' }, ['quick-open']],
    ['Shift and a letter', { key: 'P', code: 'KeyP', shiftKey: true }, ['palette']],
    ['a Russian letter', { key: 'з', code: 'KeyP' }, ['quick-open']],
    ['a Dvorak letter', { key: 'l', code: 'KeyP' }, ['composer']],
    ['the German slash', { key: '/', code: 'Digit7', shiftKey: true }, ['shortcuts']],
    ['the German minus', { key: '-', code: 'Slash' }, ['zoom-out']],
    ['the French zero', { key: 'à', code: 'Digit0' }, ['zoom-reset']],
    ['the plus of the number pad', { key: '+', code: 'NumpadAdd' }, ['zoom-in']],
    ['a sign typed with AltGr', { key: '/', code: 'KeyQ', altKey: true }, []],
    ['a key of an input method', { key: 'n', code: 'KeyN', isComposing: true }, []],
  ])('%s finds its action', async (_, press, actions) => {
    expect(await actionsOf(system, { ...command, ...press })).toEqual(actions)
  })

  test('the terminal’s key is Ctrl and the key above Tab, even where that is dead', async () => {
    expect(await actionsOf(system, { ctrlKey: true, key: 'Dead', code: 'Backquote' })).toEqual(['terminal'])
  })
})

test('Ctrl and a letter is left to the text box on a Mac', async () => {
  expect(await actionsOf('Mac', { ctrlKey: true, key: 'k', code: 'KeyK' })).toEqual([])
})
