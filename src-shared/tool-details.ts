import { z } from 'zod'
import { TextDiff } from './changes'
import { CommandEnding } from './jobs'
import { Todo } from './todos'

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
])
export type ToolDetails = z.infer<typeof ToolDetails>
