import { LiveOutput, type OutputListener } from './live-output'
import { OutputLog } from './output-log'
import { type Command, type CommandEnd, supervise } from './supervise'
import { TerminalText } from './terminal-text'

export interface CommandRequest extends Command {
  /** Where the output is saved if it is longer than `outputBytes`. */
  outputFolder: string
  outputBytes: number
  onOutput: OutputListener
}

export interface CommandResult extends CommandEnd {
  /** Clean text, within `outputBytes`. */
  output: string
}

/** Runs one command until its shell exits, and collects its output. */
export async function runCommand(request: CommandRequest): Promise<CommandResult> {
  const text = new TerminalText({ eager: false })
  const log = new OutputLog(request.outputFolder)
  const live = new LiveOutput(request.onOutput)
  const end = await supervise({
    ...request,
    background: false,
    onData(chunk, finished, partial) {
      log.append(text.write(chunk))
      live.push(finished, partial)
    },
  }).finally(() => live.end())
  log.append(text.partial)
  return { ...end, output: await log.finish(request.outputBytes) }
}
