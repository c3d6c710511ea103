import type { InputKey } from '@shared/terminals'

/** The way into one running command. */
export interface Keyboard {
  type(line: string, hidden: boolean): Promise<void>
  press(key: InputKey): void
}

export interface InputRequest {
  /** The command. */
  text: string
  /** The last lines that it printed. */
  output: string
  hidden: boolean
}

/** The person who can answer a command. */
export interface Typist {
  isPresent(): boolean
  /** Lets them type until `ended` is aborted. */
  offer(keyboard: Keyboard, ended: AbortSignal): void
  /** Shows that the command waits, until `over` is aborted. The answer comes through the keyboard. */
  ask(request: InputRequest, over: AbortSignal): void
}
