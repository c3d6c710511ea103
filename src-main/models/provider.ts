import type { Draft } from './draft'
import type { Entry } from './history'
import type { ImageLimits } from './images'
import type { Connection, ToolSpec } from './model'

export interface Prompt {
  system: string
  tools: readonly ToolSpec[]
  entries: readonly Entry[]
}

export interface Sending {
  signal: AbortSignal
  purpose?: string
}

/** Speaks one wire format to one model, and remembers what it learns about that model. */
export interface Driver {
  /** Runs before each request. It asks the server about the model where the API allows that. */
  prepare(sending: Sending): Promise<ImageLimits>
  /** Makes one request and writes the answer into the draft, whose `stop` it sets once the reply is whole. */
  send(prompt: Prompt, draft: Draft, sending: Sending): Promise<void>
  /** Changes the form of later requests to suit the server's refusal. False if there is nothing to change. */
  adapt(refusal: string): boolean
  /** In tokens, once the server has been asked. Left out where the API has no way to ask. */
  contextWindow?(): number | undefined
}

export interface ProviderModule {
  createDriver(connection: Connection): Driver
  listModels(connection: Connection, signal: AbortSignal): Promise<string[]>
}
