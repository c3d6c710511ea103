import type { MenuItemConstructorOptions as Item } from 'electron'
import { type ActionId, ACTIONS, type Keys } from '@shared/actions'
import { THEMES } from '@shared/appearance'

export interface MenuHandlers {
  act(id: ActionId): void
  quit(): void
  showLogs(): void
  /** Missing where the command is on the PATH already. */
  installCommand?(): void
}

type Entry = ActionId | '-' | Item | false | undefined

const SMALL_WORDS = new Set(['a', 'and', 'as', 'in', 'or', 'the', 'to'])

export function menuTemplate(platform: NodeJS.Platform, handlers: MenuHandlers): Item[] {
  const isMac = platform === 'darwin'
  const named = (label: string): string => (isMac ? titleCase(label) : label)

  function action(id: ActionId): Item {
    const { label, keys } = ACTIONS[id]
    // The page handles each key, as it must in a browser, so the menu only shows it. macOS cannot be told so, but
    // gives a menu no key that the page has taken.
    const key = keys && { accelerator: acceleratorOf(keys), registerAccelerator: false }
    return { id, label: named(label), ...key, click: () => handlers.act(id) }
  }

  function items(...entries: Entry[]): Item[] {
    return entries.flatMap((entry) => {
      if (entry === '-') return { type: 'separator' } as const
      return typeof entry === 'string' ? action(entry) : entry || []
    })
  }

  /** `&` marks the letter that opens it with Alt. */
  function menu(label: string, ...entries: Entry[]): Item {
    return { label: isMac ? label.replace('&', '') : label, submenu: items(...entries) }
  }

  const roles = (...names: Item['role'][]): Item[] => names.map((role) => ({ role }))
  const settings = { ...action('settings'), label: 'Settings…' }
  const install = handlers.installCommand && {
    label: 'Install the loom Command…',
    click: handlers.installCommand,
  }
  const quit: Item = {
    id: 'quit',
    label: isMac ? 'Quit Loom' : platform === 'win32' ? 'Exit' : 'Quit',
    accelerator: 'CmdOrCtrl+Q',
    click: () => handlers.quit(),
  }
  const themes = THEMES.map(({ id, label }): Item => ({ ...action(`theme-${id}`), label, type: 'radio' }))

  return items(
    isMac &&
      menu(
        'Loom',
        ...items({ role: 'about' }, '-', settings, install, '-', { role: 'services' }, '-'),
        ...items(...roles('hide', 'hideOthers', 'unhide'), '-', quit),
      ),
    menu(
      '&File',
      ...items(
        'new-session',
        'new-task',
        'new-process',
        'new-terminal',
        '-',
        'open-folder',
        'quick-open',
        'attach',
        '-',
      ),
      ...items('install', '-', 'export-markdown', 'export-json', '-', 'edit-file', 'show-file', 'close-file'),
      ...(isMac ? roles('close') : items('-', settings, install, '-', quit)),
    ),
    menu(
      '&Edit',
      ...items(...roles('undo', 'redo'), '-', ...roles('cut', 'copy', 'paste', 'selectAll')),
      ...items('-', 'find', 'copy-reply', 'quote-terminal'),
    ),
    menu(
      '&View',
      ...items('palette', '-', 'sidebar', 'files', 'changes', 'terminal', 'reset-layout', '-'),
      ...items({ label: 'Theme', submenu: themes }, 'zoom-in', 'zoom-out', 'zoom-reset'),
      ...items({ role: 'togglefullscreen' }, '-', ...roles('reload', 'toggleDevTools')),
    ),
    menu(
      '&Go',
      ...items('composer', 'next-pane', 'previous-pane', '-'),
      ...items('next-session', 'previous-session', 'next-waiting', 'history', '-', 'processes', 'skills'),
    ),
    menu(
      '&Session',
      ...items('stop', 'compact', '-', 'review', 'undo-turn', 'redo', '-'),
      ...items('rename', 'fork', 'audit', '-', 'delete'),
    ),
    isMac ? { role: 'windowMenu' } : menu('&Window', ...roles('minimize', 'close')),
    {
      ...menu(
        '&Help',
        ...items('shortcuts', { label: named('Show the logs'), click: () => handlers.showLogs() }),
        ...(isMac ? [] : items('-', { role: 'about' })),
      ),
      role: 'help',
    },
  )
}

function acceleratorOf({ key, with: modifier, shift }: Keys): string {
  const held = modifier && (modifier === 'command' ? 'CmdOrCtrl' : 'Ctrl')
  return [held, shift && 'Shift', key].filter(Boolean).join('+')
}

function titleCase(label: string): string {
  return label.replace(/(?<= )[a-z]+/g, (word) =>
    SMALL_WORDS.has(word) ? word : word.charAt(0).toUpperCase() + word.slice(1),
  )
}
