import type { TurnResult } from '@shared/events'
import { LoomError } from '../../errors'
import type { Followed } from './unattended'

export interface Moment {
  /** A question is on the screen. */
  answering: boolean
  running: boolean
}

/** The conversation or task that the user talks to. */
export interface Partner extends Followed {
  /** A task is the whole dialogue. A conversation has turns, and Esc stops one. */
  kind: 'conversation' | 'task'
  /** The lines to show or a task to follow. Undefined where the line is no slash command. */
  command(line: string, moment: Moment): Promise<string[] | Guest | undefined>
  /** What Tab may make of the line. */
  complete?(line: string): Promise<string[]>
  say(line: string, running: boolean): Promise<unknown>
  /** Stands before the prompt, and so must not fail. */
  badge?(): Promise<string>
}

/** A task that takes a conversation's place until it has ended. */
export interface Guest extends Partner {
  /** Prints its report, and gives the exit code. */
  conclude(result: TurnResult): Promise<number>
}

export function stillWorking(): LoomError {
  return new LoomError('busy', 'Loom is still working. Wait for the turn to end, or stop it with Esc.')
}
