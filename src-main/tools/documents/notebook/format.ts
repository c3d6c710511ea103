import { createHash } from 'node:crypto'
import { z } from 'zod'
import { messageOf } from '../../../errors'

/** A notebook stores a text whole, or as its lines. */
export const Text = z.union([z.string(), z.array(z.string()).transform((lines) => lines.join(''))])
const Bundle = z.record(z.string(), z.unknown())

const Output = z.object({
  output_type: z.string(),
  name: z.string().optional(),
  text: Text.optional(),
  data: Bundle.optional(),
  ename: z.string().optional(),
  evalue: z.string().optional(),
  traceback: z.array(z.string()).nullish(),
})
export type Output = z.infer<typeof Output>

const Cell = z.object({
  cell_type: z.string(),
  id: z.string().optional(),
  source: Text.default(''),
  execution_count: z.number().nullish(),
  outputs: z.array(Output).default([]),
  attachments: z.record(z.string(), Bundle).nullish(),
})
export type Cell = z.infer<typeof Cell>

const Notebook = z.object({ cells: z.array(Cell), nbformat_minor: z.number().default(0) })
export type Notebook = z.infer<typeof Notebook>

/** Gives the reason where the text is no notebook. */
export function parseNotebook(text: string): Notebook | string {
  let json: unknown
  try {
    json = JSON.parse(text)
  } catch (error) {
    return `The file is not a valid notebook: its JSON is broken (${messageOf(error).slice(0, 100)}).`
  }
  const parsed = Notebook.safeParse(json)
  if (parsed.success) return parsed.data
  const place = z.core.toDotPath(parsed.error.issues[0]?.path ?? []) || 'the top'
  return `The file is not a valid notebook of format 4 (at ${place}). Saving it in Jupyter may mend it.`
}

/** Running a cell does not change it, nor does the id that Jupyter gives it on saving. */
export function fingerprintOf({ cell_type, source }: Cell): string {
  return createHash('sha256').update(`${cell_type}\n${source}`).digest('base64url').slice(0, 10)
}
