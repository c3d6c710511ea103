import type { IncomingHttpHeaders } from 'node:http'

export const FORMATS = ['anthropic', 'chat', 'responses', 'ollama'] as const
export type Format = (typeof FORMATS)[number]

export interface ScriptedCall {
  name: string
  /** A string goes out as it is, so it can be empty or broken JSON. */
  arguments: object | string
  id?: string
  /** The stream waits for `until` once it has sent the arguments as far as the end of the text `after`. */
  pause?: { after: string; until: Promise<unknown> }
}

/** One reply. */
export interface Step {
  thinking?: string
  text?: string
  calls?: ScriptedCall[]
  /** Streams the thinking and text, then waits for this before the calls and the end. */
  hold?: Promise<unknown>
  chunkDelayMs?: number
  /** Chat Completions only: the calls' arguments take turns, chunk by chunk. */
  interleaved?: boolean
  /** Anthropic only: the reply starts with a redacted thinking block. */
  redactedThinking?: boolean
  stop?: 'length' | 'refused'
  /** Answers with this HTTP error instead. */
  error?: { status: number; message?: string; headers?: Record<string, string> }
  /** Before its last event the stream loses its connection, ends quietly, or reports an overload. */
  breaks?: 'reset' | 'early' | 'overloaded'
  /** Sends nothing, not even headers, until this settles. */
  silence?: Promise<unknown>
  /** Sends exactly these chunks as the body. A promise among them is waited for. `hold` and `breaks` follow them. */
  raw?: (string | Uint8Array | Promise<unknown>)[]
}

export type ScriptEntry = Step | ((request: SeenRequest) => Step | Promise<Step>)

export interface SeenMessage {
  role: 'user' | 'assistant' | 'tool'
  text: string
  /** `arguments` is the parsed JSON. */
  calls?: { id: string; name: string; arguments: unknown }[]
  callId?: string
  /** Base64. */
  images?: string[]
}

/** A request's content, alike for all formats: one message for each tool result and each user text. */
export interface Conversation {
  system: string
  tools: string[]
  messages: SeenMessage[]
}

export interface SeenRequest extends Conversation {
  format: Format
  headers: IncomingHttpHeaders
  body: Record<string, unknown>
  /** The header X-Loom-Purpose. */
  purpose: string | undefined
  /** The same for requests that share a connection. */
  clientPort: number | undefined
  /** The client hung up before the reply ended. */
  aborted: boolean
}

/** What the served models are like. */
export interface Traits {
  apiKey: string | undefined
  models: string[]
  /** Only Anthropic tells the first two apart. */
  thinking: 'adaptive' | 'budgeted' | 'none'
  vision: boolean
  tools: boolean
  /** A token is four characters here. */
  contextWindow: number
  /** The limit on the reply must fit the context too. */
  countsOutput: boolean
  /** The definitions of the tools take room too, and not only their names. */
  countsTools?: boolean
  maxOutputTokens: number
  /** The values that Chat Completions and Responses take as a reasoning effort. Undefined takes any. */
  efforts: string[] | undefined
  /** The type of thinking by which Anthropic turns it off. With `never`, the model always thinks. */
  thinkingOff: 'disabled' | 'between_tools' | 'never'
  /** LM Studio and llama.cpp's router have loaded the model. A request for a reply loads it. */
  loaded: boolean
  /** Whether Anthropic's /v1/models/NAME is served. Gateways often lack it. */
  describesModels: boolean
  /** Describes its models as this compatible server does. `openrouter` names $3 in, $15 out and $0.30 cached. */
  describesAs: 'llama.cpp' | 'llama.cpp-router' | 'lm-studio' | 'vllm' | 'openrouter' | undefined
  /** In place of listing or describing its models, the server gives this status or never answers. */
  catalogFault: number | 'silence' | undefined
  /** Where Chat Completions puts thinking. With `open_tag`, the template has already written <think>. */
  chatThinking: 'reasoning_content' | 'reasoning' | 'tags' | 'open_tag'
  /** Chat Completions sends `extra_content` and `reasoning_details`, and wants them back. */
  chatOpaque: boolean
  /** The chat template wants user and assistant to take turns. */
  alternatingRoles: boolean
  /** Request fields that the server refuses as unknown. */
  unknownFields: string[]
  /** Change it to void every signature made so far. */
  signingKey: string
  /** Takes the connection test's replies from the script too. */
  scriptConnectionTest: boolean
  /** Answers side requests, such as for a summary, in place of the script. Connection tests and titles are apart. */
  sideReply?: (request: SeenRequest) => Step | Promise<Step>
  /** Answers requests for a title. Without it they get an empty reply that costs nothing, so no title changes. */
  titleReply?: ScriptEntry
  /** Picks each reply in place of the queue, for requests that come in no fixed order. */
  route?: (request: SeenRequest) => ScriptEntry
}

export interface ModelEntry {
  provider: 'anthropic' | 'openai' | 'ollama'
  model: string
  base_url: string
  api?: 'chat' | 'responses'
}
