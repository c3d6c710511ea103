import { dirname, join } from 'node:path'

const LAUNCH_MS = 10_000
const MISSING_LIBRARY = 127

/** @type {(NodeJS.Signals | null)[]} */
const ENDED_ON_PURPOSE = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGKILL']

/**
 * Says why Electron failed to come up, or nothing if this exit is the end of an app that ran.
 * @param {{ code: number, signal: NodeJS.Signals | null, afterMs: number }} exit
 * @param {{ path: string, platform: NodeJS.Platform }} electron
 * @returns {string | undefined}
 */
export function launchFailure({ code, signal, afterMs }, { path, platform }) {
  if (code === 0 || afterMs > LAUNCH_MS || ENDED_ON_PURPOSE.includes(signal)) return undefined
  const stopped = `Electron stopped at launch (${signal ?? `exit code ${code}`}).`
  if (platform !== 'linux') return stopped
  if (code === MISSING_LIBRARY) return `${stopped} Install the system library that is named above.`
  if (signal !== 'SIGTRAP' && signal !== 'SIGABRT') return stopped
  const sandbox = `'${join(dirname(path), 'chrome-sandbox').replaceAll("'", "'\\''")}'`
  return `${stopped} If the message above is about the sandbox, run:\n  sudo chown root ${sandbox} && sudo chmod 4755 ${sandbox}`
}
