export interface KnownEditor {
  name: string
  /** What it is called on the PATH. */
  commands: string[]
  /** Those that open `{file}` at `{line}`. */
  args: string[]
  /** Its program, from an Applications folder. */
  mac?: string
  /** Its program, from a folder of installed programs. */
  windows?: string
}

const GOTO = ['--goto', '{file}:{line}']
const COLON = ['{file}:{line}']
const LINE_FLAG = ['--line', '{line}', '{file}']
const PLUS = ['+{line}', '{file}']

function likeCode(name: string, command: string, app: string, windows: string): KnownEditor {
  const mac = `${app}.app/Contents/Resources/app/bin/${command}`
  return { name, commands: [command], args: GOTO, mac, windows }
}

function jetBrains(name: string, command: string): KnownEditor {
  const commands = [command, `${command}64`, `${command}.sh`]
  return { name, commands, args: LINE_FLAG, mac: `${name}.app/Contents/MacOS/${command}` }
}

/** Editors with a window of their own, in the order in which they are looked for. */
export const KNOWN_EDITORS: readonly KnownEditor[] = [
  likeCode('VS Code', 'code', 'Visual Studio Code', 'Microsoft VS Code/Code.exe'),
  likeCode('Cursor', 'cursor', 'Cursor', 'cursor/Cursor.exe'),
  likeCode('Windsurf', 'windsurf', 'Windsurf', 'Windsurf/Windsurf.exe'),
  likeCode('VSCodium', 'codium', 'VSCodium', 'VSCodium/VSCodium.exe'),
  {
    name: 'VS Code Insiders',
    commands: ['code-insiders'],
    args: GOTO,
    windows: 'Microsoft VS Code Insiders/Code - Insiders.exe',
  },
  {
    name: 'Zed',
    commands: ['zeditor', 'zed'],
    args: COLON,
    mac: 'Zed.app/Contents/MacOS/cli',
    windows: 'Zed/bin/zed.exe',
  },
  {
    name: 'Sublime Text',
    commands: ['subl', 'sublime_text'],
    args: COLON,
    mac: 'Sublime Text.app/Contents/SharedSupport/bin/subl',
    windows: 'Sublime Text/subl.exe',
  },
  jetBrains('IntelliJ IDEA', 'idea'),
  jetBrains('WebStorm', 'webstorm'),
  jetBrains('PyCharm', 'pycharm'),
  jetBrains('GoLand', 'goland'),
  jetBrains('PhpStorm', 'phpstorm'),
  jetBrains('CLion', 'clion'),
  jetBrains('Rider', 'rider'),
  jetBrains('RubyMine', 'rubymine'),
  jetBrains('RustRover', 'rustrover'),
  { name: 'BBEdit', commands: ['bbedit'], args: PLUS, mac: 'BBEdit.app/Contents/Helpers/bbedit_tool' },
  { name: 'TextMate', commands: ['mate'], args: LINE_FLAG },
  {
    name: 'Notepad++',
    commands: ['notepad++'],
    args: ['-n{line}', '{file}'],
    windows: 'Notepad++/notepad++.exe',
  },
  { name: 'Kate', commands: ['kate'], args: LINE_FLAG },
  { name: 'Geany', commands: ['geany'], args: PLUS },
  { name: 'gedit', commands: ['gedit'], args: PLUS },
  { name: 'Text Editor', commands: ['gnome-text-editor'], args: PLUS },
  { name: 'Mousepad', commands: ['mousepad'], args: LINE_FLAG },
  { name: 'Vim', commands: ['gvim', 'mvim'], args: PLUS },
  { name: 'Notepad', commands: ['notepad'], args: ['{file}'] },
]

const IN_TERMINAL = new Set(['vi', 'vim', 'nvim', 'nano', 'pico', 'micro', 'hx', 'helix', 'kak', 'ed', 'joe'])

/** These hand a file to whatever the system has for its kind, which runs a script. */
const OPENERS = new Set(['open', 'xdg-open', 'gio', 'kde-open', 'gnome-open', 'wslview', 'explorer', 'start'])

export function knownEditor(program: string): KnownEditor | undefined {
  return KNOWN_EDITORS.find(({ commands }) => commands.includes(commandOf(program)))
}

export function needsTerminal(program: string): boolean {
  return IN_TERMINAL.has(commandOf(program))
}

/** A Mac's `open` is an editor where it is told which. */
export function mayRunFile(program: string, args: string[]): boolean {
  return OPENERS.has(commandOf(program)) && !args.some((arg) => /^-[abet]$/.test(arg))
}

/** Splits at spaces outside quotes. A backslash is a letter like any other, as in a Windows path. */
export function wordsOf(command: string): string[] {
  const words = command.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'))
}

/** In one pass, so that a file called {line} keeps its name. */
export function fillIn(args: string[], file: string, line: number): string[] {
  return args.map((arg) =>
    arg.replace(/\{(file|line)\}/g, (_, name) => (name === 'file' ? file : String(line))),
  )
}

function commandOf(program: string): string {
  return program
    .replace(/^.*[\\/]/, '')
    .replace(/\.(exe|cmd|bat)$/i, '')
    .toLowerCase()
}
