import { type ChildProcess, spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { mkdir, open, readFile, truncate } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { prepareHome } from '../../config/home'
import { loomHome } from '../../config/home-path'
import { LoomError, messageOf } from '../../errors'
import { LAUNCH_ID, readLaunchReport } from '../../launch-report'
import { existingFolder } from '../../service/folders'
import { EXIT } from '../exit-codes'
import { type AppCommand, findApp } from './find-app'

const POLL_MS = 40
const START_LIMIT_MS = 60_000
const MAX_LOG_BYTES = 1024 * 1024
const SHOWN_LINES = 10

/** Resolves once the app is up, or the one that was running has the folder. The app outlives the terminal. */
export async function openApp(folder: string | undefined): Promise<number> {
  const workspace = folder === undefined ? [] : [await existingFolder(folder).catch(noSuchCommand)]
  await prepareHome(loomHome())
  const problem = await launch(workspace).catch((error: unknown) => {
    const wayOut = 'Run "loom serve" for the same interface in a browser, or "loom cowork" for the terminal.'
    const cause = messageOf(error).replace(/[^.\n]$/, '$&. ')
    throw new LoomError('internal', `Cannot open the window: ${cause}${wayOut}`, { cause: error })
  })
  if (problem) throw new LoomError('internal', `The app could not start: ${problem}`)
  return EXIT.done
}

/** Gives what the app says has failed, if anything. */
async function launch(workspace: string[]): Promise<string> {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY)
    throw new Error('there is no display')
  // Chromium refuses to run as root with its sandbox on.
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : []
  const id = randomUUID()
  const log = join(loomHome(), 'logs', 'window.log')
  const { app, output } = await startDetached([...findApp(), ...flags, ...workspace], id, log)

  for (let waited = 0; waited < START_LIMIT_MS; waited += POLL_MS) {
    const ending = app.signalCode ?? app.exitCode
    const said = await output()
    const report = readLaunchReport(id, said)
    if (report) return report.problem
    if (ending === 0) return ''
    if (ending !== null) throw new Error(endedEarly(ending, said))
    await sleep(POLL_MS)
  }
  throw new Error(`the app has not come up in ${START_LIMIT_MS / 1000} seconds. Its output is in ${log}`)
}

/** Its output goes to a file, since a pipe would break when this command ends. */
async function startDetached(
  [program, ...args]: AppCommand,
  id: string,
  log: string,
): Promise<{ app: ChildProcess; output: () => Promise<string> }> {
  await mkdir(dirname(log), { recursive: true, mode: 0o700 })
  const file = await open(log, 'a', 0o600)
  try {
    if ((await file.stat()).size > MAX_LOG_BYTES) await truncate(log)
    const { size } = await file.stat()
    const app = spawn(program, args, {
      // Not the terminal's folder, which could then not be ejected, or on Windows removed.
      cwd: loomHome(),
      detached: true,
      stdio: ['ignore', file.fd, file.fd],
      env: {
        ...process.env,
        LOOM_HOME: loomHome(),
        [LAUNCH_ID]: id,
        ELECTRON_RUN_AS_NODE: undefined,
        // If it names a `loom` command by mistake, that must not start itself without end.
        LOOM_APP: undefined,
      },
    })
    await once(app, 'spawn')
    app.unref()
    return { app, output: async () => (await readFile(log)).subarray(size).toString() }
  } finally {
    await file.close()
  }
}

function endedEarly(ending: number | NodeJS.Signals, said: string): string {
  const how = `the app ended with ${typeof ending === 'number' ? `code ${ending}` : ending}`
  const lines = said.split(/\r?\n/).filter((line) => line.trim() !== '')
  const last = lines.slice(-SHOWN_LINES).map((line) => `  ${line}\n`)
  return last.length > 0 ? `${how}, after it said:\n${last.join('')}` : how
}

/** A mistyped command arrives here as a folder. */
function noSuchCommand(error: unknown): never {
  throw new LoomError(
    'invalid_input',
    `${messageOf(error)} If you meant a command, "loom --help" lists them.`,
    { cause: error },
  )
}
