/** `command` is Command on a Mac and Ctrl elsewhere. `control` is Ctrl everywhere. */
export interface Keys {
  key: string
  with?: 'command' | 'control'
  shift?: boolean
}

export interface ActionInfo {
  label: string
  keys?: Keys
  /** A browser keeps the key for itself. */
  keyNeedsApp?: boolean
  /** The editors that have their own use for the key. */
  keyYieldsToEditor?: 'any' | 'writable'
  /** It also works while a dialog is open. */
  overDialogs?: boolean
}

const command = (key: string): Keys => ({ key, with: 'command' })
const shifted = (key: string): Keys => ({ key, with: 'command', shift: true })

const TABLE = {
  'new-session': { label: 'New session', keys: command('N'), keyNeedsApp: true },
  'new-task': { label: 'New task', keys: shifted('N'), keyNeedsApp: true },
  'open-folder': { label: 'Open a folder…', keys: command('O') },
  'quick-open': { label: 'Go to a file…', keys: command('P') },
  palette: { label: 'Commands…', keys: shifted('P') },
  history: { label: 'History', keys: command('K') },
  find: { label: 'Find in the conversation', keys: command('F'), keyYieldsToEditor: 'any' },
  composer: { label: 'Go to the message box', keys: command('L') },
  'next-session': { label: 'Next session', keys: { key: 'Tab', with: 'control' }, keyNeedsApp: true },
  'previous-session': {
    label: 'Previous session',
    keys: { key: 'Tab', with: 'control', shift: true },
    keyNeedsApp: true,
  },
  'next-waiting': { label: 'Next session that needs you', keys: shifted('J'), keyNeedsApp: true },
  attach: { label: 'Attach files…' },
  stop: { label: 'Stop the turn' },
  'undo-turn': { label: 'Undo the last turn…' },
  redo: { label: 'Redo the latest undo…' },
  review: { label: 'Review the changes' },
  compact: { label: 'Compact the conversation' },
  'copy-reply': { label: 'Copy the last reply' },
  rename: { label: 'Rename the session…' },
  fork: { label: 'Fork the session' },
  audit: { label: 'Audit the session…' },
  'export-markdown': { label: 'Export as Markdown…' },
  'export-json': { label: 'Export as JSON…' },
  delete: { label: 'Delete the session…' },
  sidebar: { label: 'Show or hide the sidebar', keys: command('B') },
  files: { label: 'Files', keys: shifted('E') },
  changes: { label: 'To-dos and changes', keys: shifted('G') },
  terminal: { label: 'Terminal', keys: { key: '`', with: 'control' } },
  'new-terminal': { label: 'New terminal', keys: { key: '`', with: 'control', shift: true } },
  'quote-terminal': { label: 'Add the terminal’s selection to the message' },
  'edit-file': { label: 'Open the file in the editor' },
  'show-file': { label: 'Show the file in its folder' },
  'close-file': { label: 'Close the file' },
  'next-pane': { label: 'Next pane', keys: { key: 'F6' } },
  'previous-pane': { label: 'Previous pane', keys: { key: 'F6', shift: true } },
  'reset-layout': { label: 'Reset the layout' },
  'zoom-in': { label: 'Zoom in', keys: command('='), overDialogs: true },
  'zoom-out': { label: 'Zoom out', keys: command('-'), overDialogs: true },
  'zoom-reset': { label: 'Actual size', keys: command('0'), overDialogs: true },
  'theme-system': { label: 'Theme: System', overDialogs: true },
  'theme-light': { label: 'Theme: Light', overDialogs: true },
  'theme-dark': { label: 'Theme: Dark', overDialogs: true },
  processes: { label: 'Browse processes' },
  skills: { label: 'Browse skills' },
  install: { label: 'Install a package…' },
  'new-process': { label: 'New process' },
  settings: { label: 'Settings', keys: command(',') },
  shortcuts: { label: 'Keyboard shortcuts', keys: command('/'), keyYieldsToEditor: 'writable' },
} satisfies Record<string, ActionInfo>

export type ActionId = keyof typeof TABLE

/** The window's actions. The palette, the menus, the keys and the sheet of shortcuts all come from here. */
export const ACTIONS: Record<ActionId, ActionInfo> = TABLE

export const ACTION_IDS = Object.keys(ACTIONS) as ActionId[]
