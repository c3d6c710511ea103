import { ACTION_IDS } from '@shared/actions'
import type { MenuItemConstructorOptions as Item } from 'electron'
import { describe, expect, test } from 'vitest'
import { contextMenu, type MenuTarget } from './context-menu'
import { menuTemplate } from './menu-template'

const nothing = () => undefined
const flat = (items: Item[]): Item[] =>
  items.flatMap((item) => [item, ...flat((item.submenu ?? []) as Item[])])
const namesOf = (items: Item[]) => items.map(({ label, role, type }) => label ?? role ?? type).join(' ')

describe.each([
  ['darwin', 'Loom File Edit View Go Session windowMenu Help', 'Loom', 'Quit Loom', 'Go to a File…'],
  ['win32', '&File &Edit &View &Go &Session &Window &Help', '&File', 'Exit', 'Go to a file…'],
  ['linux', '&File &Edit &View &Go &Session &Window &Help', '&File', 'Quit', 'Go to a file…'],
] as const)('the menus on %s', (platform, bar, home, quit, label) => {
  const menus = menuTemplate(platform, { act: nothing, quit: nothing, showLogs: nothing })
  const items = flat(menus)

  test('follow the system’s customs', () => {
    expect(namesOf(menus)).toBe(bar)
    expect(namesOf(flat(menus.filter((menu) => menu.label === home)))).toMatch(
      new RegExp(`Settings….*${quit}$`),
    )
    expect(items.find(({ id }) => id === 'quick-open')?.label).toBe(label)
  })

  test('hold each action once, and each key once', () => {
    expect(items.flatMap(({ id }) => id ?? []).toSorted()).toEqual([...ACTION_IDS, 'quit'].toSorted())
    const keys = items.flatMap(({ accelerator }) => accelerator ?? [])
    expect(keys).toEqual([...new Set(keys)])
  })

  test('leave the keys of actions to the page, and never quit past the guard', () => {
    const bound = items.filter((item) => item.accelerator && item.registerAccelerator !== false)
    expect(bound.map(({ id }) => id)).toEqual(['quit'])
    expect(items.filter(({ role }) => role === 'quit' || role === 'appMenu')).toEqual([])
  })
})

test.each<[Partial<MenuTarget>, string]>([
  [{}, ''],
  [{ selectionText: 'word' }, 'copy'],
  [{ isEditable: true }, 'undo redo separator cut copy paste selectAll'],
  [{ linkURL: 'https://example.com/', selectionText: 'word' }, 'Copy Link separator copy'],
  [{ linkURL: 'loom://app/#top' }, ''],
  [{ hasImageContents: true }, 'Copy Image'],
])('a right click on %j offers %j', (target, names) => {
  const plain = { isEditable: false, selectionText: '', linkURL: '', hasImageContents: false, editFlags: {} }
  expect(namesOf(contextMenu({ ...plain, ...target }, { copyText: nothing, copyImage: nothing }))).toBe(names)
})
