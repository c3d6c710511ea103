import type { StreamEvent } from '@shared/events'
import type { MessageBody, Reply } from '@shared/messages'
import type { ModelConfig, ModelFacts, Thinking } from '@shared/settings'
import type { Runner } from '../runner/runner'
import type { PlainFetch } from '../network/plain'

export interface ToolSpec {
  name: string
  description: string
  /** JSON Schema. */
  parameters: Record<string, unknown>
}

export interface ModelRequest {
  system: string
  tools: readonly ToolSpec[]
  /** Tools that run when called, though their definitions are not sent. */
  alsoCallable?: readonly string[]
  /**
   * The stored history. Each reply's calls are followed at once by one result each, in the order in which they
   * finished. A notice goes to the model only by its `for_model` text, as a user's text would.
   */
  history: readonly MessageBody[]
  /** Ids that no new call may have, besides those in the history. */
  takenCallIds?: ReadonlySet<string>
  /** The default is the config's, and else the server's. */
  thinking?: Thinking
  /** The request's size by the estimator, corrected by reported usage. */
  expectedTokens?: number
  /** Names a side request, in the header X-Loom-Purpose. */
  purpose?: string
}

export interface StreamOptions {
  signal: AbortSignal
  onEvent(event: StreamEvent): void
}

export interface Model {
  /**
   * Streams one reply, retrying passing failures. When aborted, it resolves at once with the text and thinking
   * so far, no calls, and `stop: 'interrupted'`. It fails with a LoomError of kind `model`.
   */
  stream(request: ModelRequest, options: StreamOptions): Promise<Reply>
  /** Asks the server once, and then answers from what it has learnt. It fails as `stream` does. */
  facts(signal: AbortSignal): Promise<ModelFacts>
}

export interface Connection {
  /** The model's name in the config, for messages that name the setting to fix. */
  name: string
  /** The user is looking at the model form, so messages name its fields instead. */
  inForm?: boolean
  config: ModelConfig
  apiKey: string | undefined
  fetch: PlainFetch
  /** Loom's own runner, for a `builtin` model. */
  runner?: Runner
}
