import type { StreamEvent } from '@shared/events'
import type { MessageBody, Reply } from '@shared/messages'
import type { ModelConfig } from '@shared/settings'

export interface ToolSpec {
  name: string
  description: string
  /** JSON Schema. */
  parameters: Record<string, unknown>
}

export interface ModelRequest {
  system: string
  tools: readonly ToolSpec[]
  /**
   * The stored history. Each reply's calls are followed at once by one result each, in the order in which they
   * finished. A notice goes to the model only by its `for_model` text, as a user's text would.
   */
  history: readonly MessageBody[]
  /** Ids that no new call may have, besides those in the history. */
  takenCallIds?: readonly string[]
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
  /** In tokens: what the server said during the last request, else the config. Undefined if neither says. */
  contextWindow(): number | undefined
}

export interface Connection {
  /** The model's name in the config, for messages that name the setting to fix. */
  name: string
  /** The user is looking at the model form, so messages name its fields instead. */
  inForm?: boolean
  config: ModelConfig
  apiKey: string | undefined
  fetch: typeof fetch
}
