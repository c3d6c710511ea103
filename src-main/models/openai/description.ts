import { z } from 'zod'
import { JsonObject } from '../json'
import type { Reported } from '../provider'

export interface Description extends Reported {
  /** The software that serves the model, where it shows. */
  server?: 'llama.cpp' | 'lm-studio' | 'ollama' | 'vllm' | 'openrouter'
  /** The chat template takes a `reasoning_effort`. */
  gradedTemplate?: boolean
  /** Only words in the prompt can turn the model's thinking off. */
  softSwitch?: boolean
}

/** One odd field does not spoil the rest. */
export const maybe = <Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> =>
  schema.optional().catch(undefined)
export const size = maybe(z.number().int().positive())
export const flag = maybe(z.boolean())
export const text = maybe(z.string())
export const names = maybe(z.array(z.string()).min(1))
const List = z.array(z.unknown())

export function listIn(document: unknown, key: string): unknown[] | undefined {
  return List.safeParse(JsonObject.safeParse(document).data?.[key] ?? document).data
}

export function entriesOf<Entry>(list: unknown[] | undefined, schema: z.ZodType<Entry>): Entry[] {
  return (list ?? []).flatMap((entry) => schema.safeParse(entry).data ?? [])
}
