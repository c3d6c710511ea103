import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { z } from 'zod'
import { LoomError, messageOf } from '../errors'
import { existingFolder } from '../service/folders'
import { EXIT } from './exit-codes'

export async function openApp(folder: string | undefined): Promise<number> {
  const workspace = folder === undefined ? [] : [await existingFolder(folder).catch(noSuchCommand)]
  try {
    if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
      throw new Error('there is no display')
    }
    // Outside Electron, its package gives the path of the program, and downloads it the first time.
    const electron = z.string().parse(createRequire(import.meta.url)('electron'))
    // Chromium refuses to run as root with its sandbox on.
    const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : []
    const app = spawn(electron, [join(import.meta.dirname, '..', '..'), ...flags, ...workspace], {
      stdio: 'inherit',
      env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
    })
    await once(app, 'exit')
    if (app.exitCode !== 0) throw new Error(`Electron ended with ${app.signalCode ?? `code ${app.exitCode}`}`)
    return EXIT.done
  } catch (error) {
    const wayOut = 'Run "loom serve" for the same interface in a browser, or "loom cowork" for the terminal.'
    throw new LoomError('internal', `Cannot open the window: ${messageOf(error)}. ${wayOut}`, {
      cause: error,
    })
  }
}

/** A mistyped command arrives here as a folder. */
function noSuchCommand(error: unknown): never {
  throw new LoomError(
    'invalid_input',
    `${messageOf(error)} If you meant a command, "loom --help" lists them.`,
    { cause: error },
  )
}
