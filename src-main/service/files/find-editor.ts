import { homedir } from 'node:os'
import { basename, dirname, isAbsolute, join } from 'node:path'
import { LoomError } from '../../errors'
import { findProgram } from '../../shell/shell'
import { statIfPresent } from '../../workspace/file-state'
import { isInside, resolvePath, unlessCode } from '../../workspace/paths'
import { KNOWN_EDITORS, type KnownEditor, knownEditor, mayRunFile, needsTerminal, wordsOf } from './editors'

export interface Editor {
  name: string
  /** Absolute. */
  program: string
  /** With `{file}` and `{line}` still to fill in. */
  args: string[]
}

export interface Surroundings {
  workspace: string
  env: NodeJS.ProcessEnv
  platform: NodeJS.Platform
  /** For the advice. */
  configFile: string
}

/** The user's setting, else a graphical editor that VISUAL or EDITOR names, else the first known one installed. */
export async function findEditor(setting: string | undefined, around: Surroundings): Promise<Editor> {
  if (setting) return configured(setting, around)
  const preferred = [around.env.VISUAL, around.env.EDITOR].flatMap((value = '') => {
    const program = knownEditor(value) && !/\s-/.test(value) ? value : (wordsOf(value)[0] ?? '')
    const known = knownEditor(program)
    return known ? [{ known, programs: [program] }] : []
  })
  for (const { known, programs } of [
    ...preferred,
    ...KNOWN_EDITORS.map((known) => ({ known, programs: known.commands })),
  ]) {
    const program = await firstUsable([...programs, ...installedAt(known, around)], around)
    if (program) return { name: known.name, program, args: known.args }
  }
  throw new LoomError(
    'not_found',
    `No editor was found. Name yours in ${around.configFile}, as in "editor: code" or "editor: /path/to/editor --line {line} {file}".`,
  )
}

async function configured(setting: string, around: Surroundings): Promise<Editor> {
  const wrong = (problem: string): LoomError =>
    new LoomError(
      'bad_config',
      `The editor "${setting}" ${problem}. Correct "editor" in ${around.configFile}.`,
    )
  // A path with spaces needs no quotes where it stands alone.
  const [first = '', ...own] = (await firstUsable([setting], around)) ? [setting] : wordsOf(setting)
  if (needsTerminal(first)) throw wrong('needs a terminal, so put the command of one before it')
  if (mayRunFile(first, own)) throw wrong('is no editor, and would run a script in place of showing it')
  if (own.some((arg) => arg.includes('{file}') && /\s/.test(arg)))
    throw wrong("has {file} within a command, where a file's name could run as code")
  const known = knownEditor(first)
  const elsewhere = known ? installedAt(known, around) : []
  const program = await firstUsable([first, ...elsewhere], around)
  if (!program) throw wrong('was not found. It must be a program outside the workspace, and no batch file')
  const rest = own.some((arg) => arg.includes('{file}')) ? [] : (known?.args ?? ['{file}'])
  return { name: known?.name ?? basename(first), program, args: [...own, ...rest] }
}

function installedAt({ mac, windows }: KnownEditor, { env, platform }: Surroundings): string[] {
  const under = (folders: (string | undefined)[], path: string | undefined): string[] =>
    folders.flatMap((folder) => (folder && path ? [join(folder, path)] : []))
  if (platform === 'darwin') return under(['/Applications', join(env.HOME ?? homedir(), 'Applications')], mac)
  if (platform !== 'win32') return []
  const own = env.LOCALAPPDATA && join(env.LOCALAPPDATA, 'Programs')
  return under([own, env.ProgramFiles, env['ProgramFiles(x86)']], windows)
}

async function firstUsable(programs: string[], around: Surroundings): Promise<string | undefined> {
  for (const program of programs) {
    for (const path of await placesOf(program, around)) {
      const { absolute, inside } = await resolvePath(around.workspace, path)
      // The zed in sbin is a service of ZFS.
      if (inside || isInside(around.workspace, path) || path.endsWith('/sbin/zed')) continue
      const stats = await unlessCode(statIfPresent(absolute), ['EACCES', 'EPERM', 'ENAMETOOLONG'])
      // Not the link's target: a launcher such as snap goes by the name that it is called by.
      if (stats?.isFile()) return path
    }
  }
  return undefined
}

async function placesOf(program: string, { env, platform }: Surroundings): Promise<string[]> {
  const given = program.replace(/^~(?=[\\/])/, () => env.HOME ?? homedir())
  const find = async (name: string): Promise<string[]> => {
    const path = basename(name) === name ? await findProgram(name, env) : name
    return path !== undefined && isAbsolute(path) ? [path] : []
  }
  if (platform !== 'win32') return find(given)
  // A batch file runs through cmd.exe, which would read the file's name as a command. Its program is above it.
  const stem = given.replace(/\.(exe|cmd|bat)$/i, '')
  const name = basename(knownEditor(given)?.windows ?? '')
  const scripts = name ? await find(`${stem}.cmd`) : []
  const above = scripts.flatMap((script) => ['..', '../../..'].map((up) => join(dirname(script), up, name)))
  return [...(await find(`${stem}.exe`)), ...above]
}
