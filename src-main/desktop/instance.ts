import { accessSync, constants, lstatSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { app } from 'electron'

/**
 * Gives the folder to the app that already runs with this home, and says whether there is one. If not, this is that
 * app from now on, and `onStart` hears of each later start. Chromium takes over the lock of an app that was killed.
 */
export function handOver(folder: string | undefined, onStart: (folder?: string) => void): boolean {
  const profile = app.getPath('userData')
  if (!isWritable(profile)) return false
  // Not in argv, which Chromium reorders. As ASCII, since the message is split at zero bytes and trimmed on its way.
  const isFirst = app.requestSingleInstanceLock({ folder: encodeURIComponent(folder ?? '') })
  if (!isFirst) return isLocked(profile)
  app.on('second-instance', (_event, _argv, _cwd, data) => onStart(folderIn(data)))
  return false
}

function folderIn(data: unknown): string | undefined {
  const folder = data instanceof Object && 'folder' in data ? data.folder : undefined
  return typeof folder === 'string' && folder !== '' ? decodeURIComponent(folder) : undefined
}

/** Where it is not, the engine fails for the same reason, and the window must open to say so. */
function isWritable(profile: string): boolean {
  try {
    mkdirSync(profile, { recursive: true, mode: 0o700 })
    accessSync(profile, constants.W_OK)
    return true
  } catch {
    return false
  }
}

/** Chromium also refuses the lock where it cannot make one, as on a drive without links. Nobody has the folder then. */
function isLocked(profile: string): boolean {
  if (process.platform === 'win32') return true
  return lstatSync(join(profile, 'SingletonLock'), { throwIfNoEntry: false }) !== undefined
}
