import { access, chmod, constants } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import type { IPty } from 'node-pty'
import type { TerminalSize } from '@shared/terminals'
import { LoomError, messageOf, systemCode } from '../errors'
import type { Shell } from './shell'
import type { Modes } from './terminal-readers'
import { ROWS } from './terminal-text'

/** Wide, so that programs do not wrap or cut their lines. */
const COMMAND_SIZE: TerminalSize = { cols: 200, rows: ROWS }

export interface JobRequest {
  shell: Shell
  command: string
  cwd: string
  env: NodeJS.ProcessEnv
  /** See `Entrance`. */
  launcher?: string
  /** Whether it is meant to last until all of its processes have ended. */
  background: boolean
  /** Where it can read what the user types: nowhere, on its terminal, or on standard input too. */
  input: 'none' | 'terminal' | 'stdin'
  onData(chunk: string): void
}

/** Names of processes. */
export interface Cleanup {
  /** Still running after the command had exited. */
  leftovers: string[]
  /** Could not be ended. */
  survivors: string[]
}

/** One command in a terminal of its own. */
export interface Job {
  /** Null where the command's shell was killed and left no code. */
  exited: Promise<number | null>
  /** Whether it waits for input that cannot reach it. Asked now and then while it runs. */
  waitsForInput(lastLine: string, quietMs: number): Promise<boolean>
  /** Whether it waits to read its terminal. Like `modes`, undefined where the system does not tell. */
  isRead(): Promise<boolean | undefined>
  modes(): Promise<Modes | undefined>
  write(data: string): void
  /** Asked once its shell has exited. */
  hasProcesses(): Promise<boolean>
  /** Ends whatever still runs. All output has been passed on when this resolves. */
  close(): Promise<Cleanup>
}

export async function openTerminal(
  file: string,
  args: string[],
  cwd: string,
  env: NodeJS.ProcessEnv,
  size = COMMAND_SIZE,
): Promise<IPty> {
  try {
    const { spawn } = await import('node-pty')
    if (process.platform === 'darwin') await makeHelperExecutable()
    return spawn(file, args, { cwd, env, ...size })
  } catch (error) {
    const message = `Cannot start ${file} in a terminal: ${messageOf(error)}. If node-pty is missing, install Loom again, or in a checkout run "npm run setup".`
    throw new LoomError('tool_failed', message, { cause: error })
  }
}

/** node-pty 1.1 is published with its macOS helper not marked as executable. */
async function makeHelperExecutable(): Promise<void> {
  const root = dirname(createRequire(import.meta.url).resolve('node-pty/package.json'))
  const helper = join(root, 'prebuilds', `darwin-${process.arch}`, 'spawn-helper')
  try {
    await access(helper, constants.X_OK)
  } catch (error) {
    // A build from source has its helper elsewhere.
    if (systemCode(error) !== 'ENOENT') await chmod(helper, 0o755)
  }
}
