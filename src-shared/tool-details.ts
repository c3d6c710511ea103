import { z } from 'zod'
import { TextDiff } from './changes'
import { CommandEnding } from './jobs'
import { Todo } from './todos'

export const TableDetails = z.object({
  type: z.literal('table'),
  caption: z.string(),
  columns: z.array(z.string()),
  rows: z.array(z.array(z.string())),
  total_rows: z.number(),
})

/** What a finished call's card shows. Without details, the card shows the text that the model got. */
export const ToolDetails = z.discriminatedUnion('type', [
  z.object({ type: z.literal('diff'), path: z.string(), diff: TextDiff }),
  z.object({
    type: z.literal('command'),
    command: z.string(),
    /** Clean text, bounded. */
    output: z.string(),
    exit_code: z.number().nullable(),
    /** `background`: the call returned while the command ran on. */
    ended: z.enum([...CommandEnding.options, 'background']),
    duration_ms: z.number(),
  }),
  z.object({ type: z.literal('todos'), items: z.array(Todo) }),
  z.object({ type: z.literal('question'), question: z.string(), answer: z.string() }),
  /** The first rows only, as they read. */
  TableDetails,
  /** `place` is a line's number, or words such as "page 3". */
  z.object({
    type: z.literal('hits'),
    hits: z.array(z.object({ path: z.string(), place: z.string(), text: z.string() })),
    more: z.boolean(),
  }),
  z.object({ type: z.literal('page'), url: z.string(), title: z.string() }),
  z.object({
    type: z.literal('links'),
    links: z.array(z.object({ url: z.string(), title: z.string(), snippet: z.string() })),
  }),
  z.object({
    type: z.literal('outline'),
    symbols: z.array(z.object({ kind: z.string(), name: z.string(), line: z.number(), depth: z.number() })),
    imports: z.array(z.string()),
    exports: z.array(z.string()),
  }),
  z.object({ type: z.literal('calculation'), expression: z.string(), result: z.string() }),
  /** A call to an MCP server. Both are written for people. */
  z.object({ type: z.literal('mcp'), arguments: z.string(), output: z.string() }),
  /** The start of a document that was written. */
  z.object({ type: z.literal('document'), markdown: z.string() }),
])
export type ToolDetails = z.infer<typeof ToolDetails>
