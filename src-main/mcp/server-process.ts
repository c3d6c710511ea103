import type { ChildProcessWithoutNullStreams } from 'node:child_process'
import { stat } from 'node:fs/promises'
import { basename } from 'node:path'
import spawn from 'cross-spawn'
import { messageOf, systemCode } from '../errors'
import { MCP_DEPTH, mcpDepth } from '../mcp-depth'
import { commandEnvironment, userEnvironment } from '../shell/environment'
import { ProcessTree, signalProcess } from '../shell/process-tree'
import { findProgram } from '../shell/shell'
import { startWatched } from '../shell/watchdog'
import { killTree } from '../shell/windows-job'
import { within } from '../time-limit'
import { unlessCode } from '../workspace/paths'
import type { Launch } from './entry'
import type { ServerLog } from './server-log'
import { Trouble } from './trouble'

const IS_WINDOWS = process.platform === 'win32'
/** For a server to leave by itself once its stdin has ended. */
const LEAVE_GRACE_MS = 500
/** A child of the server may hold its pipes open for good. */
const DRAIN_MS = 200

export type StdioLaunch = Extract<Launch, { type: 'stdio' }>

export interface Program {
  launch: StdioLaunch
  file: string
  env: NodeJS.ProcessEnv
}

export interface ServerProcess {
  child: ChildProcessWithoutNullStreams
  /** How it ended, once all that it printed has arrived. */
  ended: Promise<string>
  /** Ends it and all that it started. */
  end(): Promise<void>
}

/** Finds what to run as the user's terminal would. */
export async function findServerProgram(
  launch: StdioLaunch,
  secretVariables: readonly string[],
): Promise<Program> {
  const { command, cwd } = launch
  if (!(await unlessCode(stat(cwd), ['ENOENT', 'ENOTDIR']))?.isDirectory()) {
    throw new Trouble(`Its folder ${cwd} does not exist. Restore it, or correct "cwd" in its settings.`)
  }
  const user = await userEnvironment()
  const variables = Object.entries({ ...commandEnvironment(user.env, secretVariables), ...launch.env })
  // Windows calls it Path, and would choose between two that differ only in case.
  const env = Object.fromEntries(
    variables.map(([name, value]) => [IS_WINDOWS ? name.toUpperCase() : name, value]),
  )
  if (basename(command) !== command) return { launch, file: command, env }
  // Windows by itself would look in the working folder first, which may be a workspace.
  for (const ending of IS_WINDOWS ? [...(env.PATHEXT ?? '.EXE;.CMD;.BAT').split(';'), ''] : ['']) {
    const file = await findProgram(command + ending, env)
    if (file) return { launch, file, env }
  }
  const wayOut = /\s/.test(command)
    ? 'Give only the program as "command", and the rest as "args".'
    : 'Install it, or give its full path as "command".'
  const why = user.problem === undefined ? '' : ` Your login shell gave no PATH: ${user.problem}.`
  throw new Trouble(`The command "${command}" was not found. ${wayOut}${why}`)
}

export function startServerProcess({ launch, file, env }: Program, log: ServerLog): ServerProcess {
  const { child, mark, dismiss } = startWatched(
    (marked) =>
      // Unlike Node's own, it runs a Windows script such as npx.cmd.
      spawn(file, launch.args, {
        cwd: launch.cwd,
        env: { ...env, ...marked, [MCP_DEPTH]: String(mcpDepth() + 1) },
        // Its own group, which Ctrl+C in Loom's terminal does not reach.
        detached: !IS_WINDOWS,
        windowsHide: true,
      }) as ChildProcessWithoutNullStreams,
    (error) => log.note(`Its watchdog failed: ${error.message}`),
  )
  const { pid } = child
  child.stderr.setEncoding('utf8').on('data', (chunk: string) => log.stderr(chunk))
  child.stdin.on('error', (error) => log.note(`Cannot write to it: ${error.message}`))

  const closed = new Promise((resolve) => child.on('close', resolve))
  const exited = new Promise<string>((resolve) => {
    child.on('error', (error) => resolve(whyNotStarted(launch.command, error)))
    child.on('exit', (code, signal) =>
      resolve(signal ? `It was ended by ${signal}.` : `It exited with code ${code}.`),
    )
  })
  const ended = exited.then((how) => within(DRAIN_MS, closed).then(() => how))

  async function end(): Promise<void> {
    if (pid === undefined) return
    const tree = ProcessTree.marked(mark)
    try {
      // A child that has dropped the mark is known only while its parent lives.
      if (!IS_WINDOWS) await tree.members()
      child.stdin.end()
      const hasLeft = (await within(LEAVE_GRACE_MS, exited)) !== undefined
      if (IS_WINDOWS) return hasLeft ? undefined : await killTree(pid)
      const survivors = await tree.end(await tree.members())
      for (const { name } of survivors) log.note(`Its process "${name}" could not be ended.`)
    } finally {
      if (!IS_WINDOWS) signalProcess(-pid, 'SIGKILL')
      dismiss()
      for (const pipe of [child.stdin, child.stdout, child.stderr]) pipe.destroy()
      child.unref()
    }
  }

  return { child, ended, end }
}

function whyNotStarted(command: string, error: Error): string {
  if (systemCode(error) === 'ENOENT') return `The command "${command}" was not found.`
  if (systemCode(error) === 'EACCES') return `The command "${command}" is not an executable file.`
  return `The command "${command}" did not start: ${messageOf(error)}.`
}
