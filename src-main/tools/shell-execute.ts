import { z } from 'zod'
import { LoomError } from '../errors'
import type { Clearance } from '../policy/request'
import { sandboxHint } from '../sandbox/hints'
import { pushStop } from '../sandbox/push-stop'
import type { BackgroundJob } from '../shell/background-job'
import { userEnvironment } from '../shell/environment'
import type { OutputListener } from '../shell/live-output'
import { mayAskOnStdin, missedStdin } from '../shell/prompt-signs'
import { type CommandResult, runCommand } from '../shell/run-command'
import { cutLine } from '../workspace/lines'
import { Amount, Flag } from './files/arguments'
import { type Action, defineTool, type ToolContext, type ToolOutput } from './tool'

const DEFAULT_TIMEOUT_S = 120
const MAX_TIMEOUT_S = 600
const NOT_FOUND_CODE = 127

/** Of the model's 30 KB, the rest is for the notes after the output. */
const OUTPUT_BYTES = 29_000

/** More than the status and all of the notes come to. */
const NOTE_CHARACTERS = 800
const MAX_SHOWN_COMMAND = 4000

/** The command travels in one environment variable, and the system limits those. */
const MAX_COMMAND_BYTES = process.platform === 'win32' ? 30_000 : 100_000

const STDIN_HINT = '[Its standard input was empty. With interactive true, the user can answer it.]'

export const shellExecuteTool = defineTool({
  name: 'shell_execute',
  description: 'Run a shell command in the workspace. cd and variables do not carry over. Avoid prompts.',
  parameters: z.object({
    command: z.string(),
    timeout: Amount.optional().describe(`Seconds, default ${DEFAULT_TIMEOUT_S}, at most ${MAX_TIMEOUT_S}`),
    background: Flag.optional().describe('Keep it running, as for a server. Needs no & or timeout'),
    interactive: Flag.optional().describe('The user types its input'),
    unsandboxed: Flag.optional().describe('Only if the sandbox blocked it. Asks the user'),
  }),
  effects: ['runs', 'writes'],
  everyday: true,
  title: ({ command, background }) => `${background ? 'Run in the background:' : 'Run'} ${headline(command)}`,
  access: ({ command, unsandboxed }) => ({ command, ...(unsandboxed && { unsandboxed }) }),
  async prepare({ command, timeout, background = false, interactive }, context) {
    if (background) context.jobs.requireRoom()
    const seconds = background ? timeout || Infinity : Math.min(timeout || DEFAULT_TIMEOUT_S, MAX_TIMEOUT_S)
    return commandAction(command, context, { timeout: seconds, background, interactive })
  },
})

interface Plan {
  /** The model's own command, where the user has changed it. */
  proposed?: string
  /** In seconds. */
  timeout?: number
  background?: boolean
  /** Whether a user who is there types its standard input. The default goes by the kind of command. */
  interactive?: boolean
}

/** Runs a shell command in the workspace, as far as its clearance reaches. The user may edit it first. */
export function commandAction(command: string, context: ToolContext, plan: Plan = {}): Action {
  requireRunnable(command)
  const { proposed = command, timeout = DEFAULT_TIMEOUT_S, background = false } = plan
  const { workspace: cwd, signal, secretVariables, outputFolder, typist } = context
  const opensStdin = plan.interactive ?? mayAskOnStdin(command)
  const shown = cutLine(command, Math.min(MAX_SHOWN_COMMAND, Math.floor(outputRoom(context) / 4)))
  const preface =
    command === proposed ? '' : `The user changed the command. This ran instead:\n${shown}\n\nOutput:\n`
  const outputBytes = outputRoom(context, preface)

  async function run({ sandboxed, stopsPush, ...opened }: Clearance): Promise<ToolOutput> {
    const enclose = sandboxed ? context.sandbox.enclosing({ ...context, ...opened }) : undefined
    const git = stopsPush ? await pushStop(cwd, outputFolder) : undefined
    const request = {
      command,
      cwd,
      timeoutMs: timeout * 1000,
      secretVariables,
      outputFolder,
      git,
      enclose,
      typist,
      opensStdin,
    }
    const report = (result: CommandResult): Promise<ToolOutput> => {
      const hint = sandboxed ? sandboxHint(result) : []
      if (!opensStdin && result.exitCode && typist?.isPresent() && missedStdin(result.output))
        hint.push(STDIN_HINT)
      return reportEnd({ ...result, notes: [...result.notes, ...hint] }, command, timeout)
    }
    if (!background) {
      const onOutput: OutputListener = (delta, partial) => context.output(delta, partial)
      return report(await runCommand({ ...request, signal, outputBytes, onOutput }))
    }
    const started = performance.now()
    const job = await context.jobs.start(request, signal)
    if (job.running) return reportStart(job, await job.read(outputBytes), performance.now() - started)
    return report({ ...(await job.result), output: await job.read(outputBytes), notes: [] })
  }

  return {
    preview: { type: 'command', command, cwd, ...(background && { background }) },
    amend: async (edited) => commandAction(edited, context, { ...plan, proposed }),
    run: (clearance) => run(clearance).then((output) => ({ ...output, text: preface + output.text })),
  }
}

/** How many bytes of output fit in a result, between `preface` and the notes. */
export function outputRoom({ maxResultChars }: ToolContext, preface = ''): number {
  return Math.min(
    OUTPUT_BYTES - Buffer.byteLength(preface),
    maxResultChars - NOTE_CHARACTERS - preface.length,
  )
}

function reportStart(
  { id, info: { command }, ended }: BackgroundJob,
  output: string,
  ms: number,
): ToolOutput {
  const body = output.trimEnd()
  return {
    text: `${body || '(no output yet)'}\n[Running in the background as ${id}. Use shell_job to read more or to stop it.]`,
    summary: `Started in the background: ${headline(command)}`,
    details: {
      type: 'command',
      command,
      output: body,
      exit_code: null,
      ended: 'background',
      duration_ms: Math.round(ms),
    },
    lingers: ended,
  }
}

async function reportEnd(result: CommandResult, command: string, timeout: number): Promise<ToolOutput> {
  const { ended, exitCode, durationMs, output } = result
  const { status, ...verdict } = judge(result, headline(command), timeout)
  const notes = [...(await sideNotes(result)), ...result.notes]
  const body = output.trimEnd()
  return {
    ...verdict,
    text: [body || '(no output)', status, ...notes].join('\n'),
    details: {
      type: 'command',
      command,
      output: [body, ...notes].filter(Boolean).join('\n'),
      exit_code: exitCode,
      ended,
      duration_ms: durationMs,
    },
  }
}

function requireRunnable(command: string): void {
  if (command.trim() === '') throw new LoomError('tool_failed', 'The command is empty.')
  if (command.includes('\0')) throw new LoomError('tool_failed', 'A command cannot hold a NUL character.')
  if (Buffer.byteLength(command) > MAX_COMMAND_BYTES) {
    throw new LoomError(
      'tool_failed',
      `The command is over ${MAX_COMMAND_BYTES / 1000} KB. Write it to a file, and run that.`,
    )
  }
}

function judge(
  { ended, exitCode }: CommandResult,
  name: string,
  timeout: number,
): Pick<ToolOutput, 'summary' | 'outcome'> & { status: string } {
  switch (ended) {
    case 'exited':
      if (exitCode === 0) return { outcome: 'ok', summary: `Ran ${name}`, status: '[Exit code 0]' }
      if (exitCode === null)
        return { outcome: 'error', summary: `Ran ${name} (killed)`, status: '[The shell was killed.]' }
      return {
        outcome: 'error',
        summary: `Ran ${name} (exit code ${exitCode})`,
        status: `[Exit code ${exitCode}]`,
      }
    case 'timed_out':
      return {
        outcome: 'error',
        summary: `Ran ${name} (timed out after ${timeout} s)`,
        status: `[Timed out after ${timeout} s and was ended. A server or a watch mode never ends by itself: run it with background true and no timeout. Slow work may have a timeout of up to ${MAX_TIMEOUT_S} s.]`,
      }
    case 'needs_input':
      return {
        outcome: 'error',
        summary: `Ran ${name} (ended: it needed input)`,
        status:
          '[The command waited for input from the terminal, which nobody can give, and was ended. Use its non-interactive form, or ask the user to run it.]',
      }
    case 'stopped':
      return {
        outcome: 'interrupted',
        summary: `Stopped ${name}`,
        status: '[Stopped by the user. It may have done part of its work.]',
      }
  }
}

async function sideNotes({ leftovers, survivors, exitCode }: CommandResult): Promise<string[]> {
  const ended = leftovers.filter((name) => !survivors.includes(name))
  const problem = exitCode === NOT_FOUND_CODE ? (await userEnvironment()).problem : undefined
  return [
    ended.length > 0 && `[Ended what the command left running in the background: ${listOf(ended)}.]`,
    survivors.length > 0 && `[Could not end these, which may still be running: ${listOf(survivors)}.]`,
    problem !== undefined && `[The PATH lacks what the user's profile adds: ${cutLine(problem, 200)}.]`,
  ].filter((note) => note !== false)
}

function listOf(names: string[]): string {
  return cutLine([...new Set(names)].join(', '), 100)
}

export function headline(command: string): string {
  const [first = '', ...rest] = command.trim().split(/\r?\n/)
  return cutLine(rest.length > 0 ? `${first} …` : first, 120)
}
