import type { ModelFacts, Thinking } from '@shared/settings'
import type { Draft } from './draft'
import type { Entry } from './history'
import type { Connection, ToolSpec } from './model'

export interface Prompt {
  system: string
  tools: readonly ToolSpec[]
  entries: readonly Entry[]
  /** Undefined leaves it to the server. */
  thinking?: Thinking
  /** The prompt's size, where the caller knows it better than a plain estimate. */
  expectedTokens?: number
}

export interface Sending {
  signal: AbortSignal
  purpose?: string
  /** The connection is not kept for later requests. */
  closes?: boolean
}

/** What the server says of the model, by a description or by a refusal. It leaves out what it does not know. */
export interface Reported extends Omit<ModelFacts, 'reported'> {
  /** For one image, in base64. */
  maxImageChars?: number
}

/** Speaks one wire format to one model, and remembers what it learns about that model. */
export interface Driver {
  /** Runs before each request. It asks the server about the model once, where the API allows that. */
  describe(sending: Sending): Promise<Reported>
  /** Makes one request and writes the answer into the draft, whose `stop` it sets once the reply is whole. */
  send(prompt: Prompt, draft: Draft, sending: Sending): Promise<void>
  /** Changes the form of later requests to suit the server's refusal. False if there is nothing to change. */
  adapt(refusal: string): boolean
}

export interface ProviderModule {
  createDriver(connection: Connection): Driver
  listModels(connection: Connection, signal: AbortSignal): Promise<string[]>
}
