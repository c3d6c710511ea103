import type { z } from 'zod'
import type { FoundModel } from '@shared/setup'
import type { Connection } from '../../models/model'
import { request } from '../../models/transport'
import { withTimeLimit } from '../../time-limit'
import type { Address } from './addresses'
import type { PlainFetch } from '../../network/plain'

export interface Search {
  fetch: PlainFetch
  env: NodeJS.ProcessEnv
  signal: AbortSignal
  patienceMs: number
}

export function connectionTo(address: Address, fetcher: PlainFetch, apiKey?: string): Connection {
  return { name: 'new', config: { ...address, model: '' }, apiKey, fetch: fetcher, inForm: true }
}

export function withinPatience({ signal, patienceMs }: Search): AbortSignal {
  return withTimeLimit(signal, patienceMs)
}

export async function ask<Schema extends z.ZodType>(
  connection: Connection,
  path: string,
  schema: Schema,
  signal: AbortSignal,
  body?: object,
): Promise<z.output<Schema>> {
  return schema.parse(await (await request(connection, path, { signal }, body)).json())
}

const NOT_CHAT =
  /embed|rerank|whisper|transcri|speech|realtime|moderation|guard|dall-e|imagen|imagine|diffusion|minilm|orpheus|davinci|babbage|turbo-instruct|deep-research|computer-use|(^|[^a-z])(tts|audio|image|video|live|ocr|bge|sora|veo|lyria|aqa)($|[^a-z])/i

/** For servers that do not say what a model is for. */
export function isChatByName(id: string): boolean {
  return !NOT_CHAT.test(id.split(/[\\/]/).at(-1) ?? id)
}

/** Sorts by the first score that differs, the highest first. Ties keep their order. */
export function bestFirst<Item>(items: Item[], scores: (item: Item) => (number | boolean)[]): Item[] {
  return items
    .map((item) => ({ item, scores: scores(item).map(Number) }))
    .sort((a, b) => a.scores.map((score, index) => (b.scores[index] ?? 0) - score).find(Boolean) ?? 0)
    .map(({ item }) => item)
}

export const mayCallTools = ({ tools }: Pick<FoundModel, 'tools'>): boolean => tools !== false
