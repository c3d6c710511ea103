import { z } from 'zod'

/** How a text, or a list of texts, may be written. The loader and the JSON Schema both go by this. */
export type Form =
  /** For a reader. A list may stand for it, and an item may hold ": ". */
  | 'prose'
  /** A path with a note, which may be written as `path: note`. */
  | 'noted'
  /** One text with commas may stand for the list. */
  | 'names'
  /** Spaces at its ends count. */
  | 'pattern'
  | 'plain'

const KEYS: Record<Exclude<Form, 'plain'>, string[]> = {
  prose: [
    ...['description', 'author', 'dependencies', 'persona', 'tool_guidance', 'acceptance_criteria'],
    ...['extraction_guidance', 'guidance', 'triggers', 'goal'],
  ],
  noted: ['deliverables', 'scan_for'],
  names: ['tags', 'required', 'excluded', 'depends_on', 'requires_tools', 'must_include'],
  pattern: ['check', 'forbidden_patterns'],
}

export function formOf(key: string): Form {
  return (['prose', 'noted', 'names', 'pattern'] as const).find((form) => KEYS[form].includes(key)) ?? 'plain'
}

/** The schema of the value itself, without its default. */
export function bareSchema(schema: z.core.$ZodType): z.core.$ZodType {
  const isWrapped =
    schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault || schema instanceof z.ZodOptional
  return isWrapped ? bareSchema(schema.unwrap()) : schema
}
