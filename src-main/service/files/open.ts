import { spawn } from 'node:child_process'
import { homedir } from 'node:os'
import { delimiter, isAbsolute } from 'node:path'
import { opensInOwnApp } from '@shared/file-names'
import { configPath, loadConfig } from '../../config/config'
import { LoomError } from '../../errors'
import { loginEnvironment, withoutLoom } from '../../shell/environment'
import { within } from '../../time-limit'
import { documentKind } from '../../tools/files/file-kind'
import { readRegular } from '../../tools/previews/source'
import { isInside } from '../../workspace/paths'
import { keyVariables } from '../model-access'
import { fillIn } from './editors'
import { type Editor, findEditor } from './find-editor'
import { type Located, locateExisting } from './locate'

/** Hands a file to the app that the system has for its kind. */
export type OpenDocument = (path: string) => Promise<void>

/** An editor that still runs after this has started well. */
const START_MS = 1500

interface Request {
  workspace: string
  path: string
  line?: number
}

/** Gives the name of what it was opened in. */
export async function openFile(home: string, openDocument: OpenDocument, request: Request): Promise<string> {
  const { workspace, path, line = 1 } = request
  const file = await locateExisting(workspace, path)
  if (await isDocument(file)) {
    await openDocument(file.absolute)
    return 'its app'
  }
  const { config } = await loadConfig(home)
  const env = editorEnvironment(withoutLoom(await loginEnvironment(), keyVariables(config)), workspace)
  const configFile = configPath(home)
  const editor = await findEditor(config.editor, { workspace, env, platform: process.platform, configFile })
  const problem = await start(editor, fillIn(editor.args, file.absolute, line), env)
  if (problem)
    throw new LoomError(
      'bad_config',
      `${editor.name} did not open ${path}: ${problem}. Name another as "editor" in ${configFile}.`,
    )
  return editor.name
}

/** Some systems go by the name and others by the content, so both must be those of a document. */
async function isDocument({ absolute }: Located): Promise<boolean> {
  if (!opensInOwnApp(absolute)) return false
  // Under its own name, a script with a PDF's header further down would pass.
  return documentKind(await readRegular(absolute, 4096), absolute.replace(/\.pdf$/i, '')) !== undefined
}

/** With no way to a program of the workspace. */
function editorEnvironment(login: NodeJS.ProcessEnv, workspace: string): NodeJS.ProcessEnv {
  const entries = Object.entries(login).map(([name, value = '']) => {
    if (name.toUpperCase() !== 'PATH') return [name, value] as const
    const folders = value.split(delimiter).filter((each) => isAbsolute(each) && !isInside(workspace, each))
    return ['PATH', folders.join(delimiter)] as const
  })
  return Object.fromEntries(entries)
}

/** Gives what went wrong, if anything. The editor outlives Loom. */
function start({ program }: Editor, args: string[], env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const child = spawn(program, args, { cwd: homedir(), env, detached: true, stdio: 'ignore' })
  child.unref()
  const ended = new Promise<string | undefined>((resolve) => {
    child.on('error', (error) => resolve(error.message))
    child.on('exit', (code) => resolve(code ? `it ended with code ${code}` : undefined))
  })
  return within(START_MS, ended)
}
