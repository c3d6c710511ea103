import { z } from 'zod'
import { ErrorInfo } from './errors'
import { ToolDetails } from './tool-details'

export const MAX_MESSAGE_CHARS = 1_000_000
export const MAX_IMAGES = 8
const MAX_IMAGE_BASE64_CHARS = 8_000_000
export const MAX_FILES = 8
export const MAX_FILE_CHARS = 500_000

export const Image = z.object({
  media_type: z.enum(['image/png', 'image/jpeg', 'image/gif', 'image/webp']),
  data: z.base64().max(MAX_IMAGE_BASE64_CHARS, 'An image may have 6 MB at most. Scale it down.'),
})
export type Image = z.infer<typeof Image>

export const FileName = z.string().min(1).max(255)

/** A file from outside the workspace, as `composer.read_file` gives it. */
export const AttachedFile = z.object({
  name: FileName,
  text: z.string().max(MAX_FILE_CHARS, 'An attached file may have 500,000 characters.'),
})
export type AttachedFile = z.infer<typeof AttachedFile>

/** What the model gets for a file that a message mentions or brings. */
export const Enclosure = z.object({
  name: z.string(),
  sent: z.string(),
  image: Image.optional(),
  /** Why that is not all of the file. */
  problem: z.string().optional(),
})
export type Enclosure = z.infer<typeof Enclosure>

/** `input_tokens` counts the whole prompt, cached parts included. */
export const Usage = z.object({
  input_tokens: z.number(),
  output_tokens: z.number(),
  cache_read_tokens: z.number(),
  cache_write_tokens: z.number(),
})
export type Usage = z.infer<typeof Usage>

export const NO_USAGE: Usage = {
  input_tokens: 0,
  output_tokens: 0,
  cache_read_tokens: 0,
  cache_write_tokens: 0,
}

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    input_tokens: a.input_tokens + b.input_tokens,
    output_tokens: a.output_tokens + b.output_tokens,
    cache_read_tokens: a.cache_read_tokens + b.cache_read_tokens,
    cache_write_tokens: a.cache_write_tokens + b.cache_write_tokens,
  }
}

/** Signatures and the like. They go back unchanged, and only to the origin that made them. */
const Opaque = z.record(z.string(), z.unknown())

export const ToolCall = z.object({
  type: z.literal('tool_call'),
  /** Unique in its session. */
  id: z.string(),
  name: z.string(),
  /** As the model wrote them, so they may be empty or broken JSON. */
  arguments: z.string(),
  /** The token limit ended the reply inside this call. It never runs. */
  cut_off: z.boolean().optional(),
  opaque: Opaque.optional(),
})
export type ToolCall = z.infer<typeof ToolCall>

export const ReplyPart = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string(), opaque: Opaque.optional() }),
  z.object({ type: z.literal('thinking'), text: z.string(), opaque: Opaque.optional() }),
  ToolCall,
])
export type ReplyPart = z.infer<typeof ReplyPart>

export const UserBody = z.object({
  role: z.literal('user'),
  /** As it was typed. */
  text: z.string(),
  images: z.array(Image),
  files: z.array(AttachedFile).optional(),
  /** Each `@path` in the text stands for that file. */
  mentions: z.boolean().optional(),
  /** For `files` and `mentions`. The model gets them after the text. */
  enclosed: z.array(Enclosure).optional(),
  /** The text names a slash command. The model gets `sent`, which was made from the file `source`. */
  command: z.object({ name: z.string(), source: z.string(), sent: z.string() }).optional(),
})
export type UserBody = z.infer<typeof UserBody>

export const Reply = z.object({
  role: z.literal('assistant'),
  parts: z.array(ReplyPart),
  /** The model's name in the config. */
  model: z.string(),
  /** Identifies the API, server and model that made this reply. */
  origin: z.string(),
  stop: z.enum(['end', 'length', 'refused', 'interrupted']),
  usage: Usage,
  /** In US dollars, where the price is known. */
  cost: z.number().optional(),
  /** What Loom had estimated for `usage.input_tokens`, before any correction. */
  estimated_tokens: z.number().optional(),
  opaque: Opaque.optional(),
})
export type Reply = z.infer<typeof Reply>

/** `not_run` had no effect. `interrupted` had started, and may have had effects. */
export const Outcome = z.enum(['ok', 'error', 'denied', 'not_run', 'interrupted'])
export type Outcome = z.infer<typeof Outcome>

export const ToolResult = z.object({
  role: z.literal('tool'),
  call_id: z.string(),
  name: z.string(),
  outcome: Outcome,
  /** What the model is told. Never empty. */
  text: z.string(),
  /** One line for people: "Edited src/app.ts". */
  summary: z.string(),
  details: ToolDetails.optional(),
  /** For a model that sees, and for the card. */
  images: z.array(Image).optional(),
  /** Who or what allowed or denied it, and then each server that it reached. */
  decided_by: z.array(z.string()).optional(),
  /** The user changed the content or command before approving it. */
  amended: z.boolean().optional(),
  /** How many hunks of the edit the user rejected. The others were applied. */
  rejected_hunks: z.number().optional(),
  /** For a watched call, such as a command: how many changes were seen, and what was not recorded. */
  recorded: z.object({ changes: z.number(), not_covered: z.array(z.string()) }).optional(),
})
export type ToolResult = z.infer<typeof ToolResult>

/**
 * How the model sees the history from here on. No message changes. The counts are of messages from the start of the
 * branch, so they hold in a fork too.
 */
export const Compaction = z.object({
  /** `summary` stands in for this many messages. */
  summarised: z.number(),
  summary: z.string(),
  /** The part of `summary` that a model wrote. */
  digest: z.string().optional(),
  /** The long tool output in this many messages is folded to its start. */
  folded: z.number(),
  /** Output too large even for its first reading: up to message `until`, each result is cut to `tokens`. */
  clipped: z.object({ until: z.number(), tokens: z.number() }).optional(),
  /** What was done this time. */
  kind: z.enum(['fold', 'summary']),
  tokens_before: z.number(),
  tokens_after: z.number(),
})
export type Compaction = z.infer<typeof Compaction>

/** News from Loom itself, such as an undo or a failure. */
export const Notice = z.object({
  role: z.literal('notice'),
  text: z.string(),
  /** What the model is told, if anything. */
  for_model: z.string().optional(),
  error: ErrorInfo.optional(),
  /** Something went wrong or was ignored, though the turn goes on. */
  warning: z.boolean().optional(),
  compaction: Compaction.optional(),
  /** It tells of a subfolder's instructions. `digest` is of what the files held, and empty where none is left. */
  instructions: z.object({ folder: z.string(), digest: z.string() }).optional(),
  /** `error` ended a compaction that the user asked for, so a retry compacts again. */
  failed_compaction: z.object({ focus: z.string().optional() }).optional(),
  /** Of the side requests behind this news, such as for a summary. */
  usage: Usage.optional(),
  cost: z.number().optional(),
})
export type Notice = z.infer<typeof Notice>

export const MessageBody = z.discriminatedUnion('role', [UserBody, Reply, ToolResult, Notice])
export type MessageBody = z.infer<typeof MessageBody>

export const Message = z.object({
  /** Grows with every message, across sessions, and never goes back. */
  seq: z.number(),
  parent: z.number().nullable(),
  turn: z.number(),
  created_at: z.number(),
  body: MessageBody,
})
export type Message = z.infer<typeof Message>

export function callsOf(reply: Reply): ToolCall[] {
  return reply.parts.filter((part) => part.type === 'tool_call')
}

export function textOf(reply: Reply): string {
  return reply.parts.flatMap((part) => (part.type === 'text' ? [part.text] : [])).join('')
}

/** What the model gets of a user's message. */
export function sentText({ text, command, enclosed }: UserBody): string {
  const words = command?.sent ?? text
  return enclosed ? [words, ...enclosed.map(({ sent }) => sent)].filter(Boolean).join('\n\n') : words
}

export function sentImages({ images, enclosed = [] }: UserBody): Image[] {
  return [...images, ...enclosed.flatMap(({ image }) => image ?? [])]
}

/** Only ever the source of an `img`, where an SVG runs no script and fetches nothing. */
export function dataUrl({ media_type, data }: { media_type: string; data: string }): string {
  return `data:${media_type};base64,${data}`
}
