import { LiveOutput, type OutputListener } from './live-output'
import { OutputLog } from './output-log'
import { type Command, type CommandEnd, supervise } from './supervise'
import { TerminalText } from './terminal-text'

const MIN_OUTPUT_BYTES = 500

export interface CommandRequest extends Command {
  /** Where the output is saved if it is longer than `outputBytes`. */
  outputFolder: string
  outputBytes: number
  onOutput: OutputListener
}

export interface CommandResult extends CommandEnd {
  /** Clean text, within `outputBytes`. */
  output: string
  /** From its sandbox, and on what the user typed. They take their room from the output. */
  notes: string[]
}

/** Runs one command until its shell exits, and collects its output. */
export async function runCommand(request: CommandRequest): Promise<CommandResult> {
  const text = new TerminalText({ eager: false })
  const log = new OutputLog(request.outputFolder)
  const live = new LiveOutput(request.onOutput)
  const notes: string[] = []
  const end = await supervise({
    ...request,
    background: false,
    onNote: (note) => notes.includes(note) || notes.push(note),
    onData(chunk, finished, partial) {
      log.append(text.write(chunk))
      live.push(finished, partial)
    },
  }).finally(() => live.end())
  log.append(text.partial)
  const room = Math.max(request.outputBytes - Buffer.byteLength(notes.join('\n')), MIN_OUTPUT_BYTES)
  return { ...end, notes, output: await log.finish(Math.min(room, request.outputBytes)) }
}
