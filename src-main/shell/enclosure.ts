import type { Shell } from './shell'

/** A command that is about to start. */
export interface Launch {
  shell: Shell
  command: string
  cwd: string
  env: NodeJS.ProcessEnv
  background: boolean
  /** For what the model should hear besides the output. */
  onNote(note: string): void
}

/** How a command starts inside a sandbox. */
export interface Entrance {
  command: string
  env: NodeJS.ProcessEnv
  /** A line of shell that runs `"$@"` inside. For a sandbox whose processes all die with its first one. */
  launcher?: string
}

/** The sandbox of one command. */
export interface Enclosure extends Entrance {
  /** How long it has waited for the user so far. */
  waitedMs(): number
  /** For when its processes have ended. */
  close(): Promise<void>
}

export type Enclose = (launch: Launch) => Promise<Enclosure>
