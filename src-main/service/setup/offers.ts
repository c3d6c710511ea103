import type { PullOffer } from '@shared/setup'
import { GB } from '../../runner/memory'

/** Each can call tools. Ollama reserves memory for the whole context, so the small ones get less of it. */
const MODELS = [
  { model: 'qwen3:1.7b', bytes: 1.4e9, needs_bytes: 4 * GB, context_window: 8192 },
  { model: 'qwen3:4b', bytes: 2.5e9, needs_bytes: 7 * GB, context_window: 16_384 },
  { model: 'qwen3:8b', bytes: 5.2e9, needs_bytes: 14 * GB },
  { model: 'gpt-oss:20b', bytes: 14e9, needs_bytes: 22 * GB },
  { model: 'qwen3-coder:30b', bytes: 19e9, needs_bytes: 30 * GB },
]

/** `memory` is undefined for another computer's Ollama. */
export function offersFor(memory: number | undefined): PullOffer[] {
  const best = MODELS.findLast(({ needs_bytes }) => needs_bytes <= (memory ?? 0))
  return MODELS.map(({ model, bytes, needs_bytes }) => ({
    model,
    bytes,
    needs_bytes,
    too_large: needs_bytes > (memory ?? Infinity),
    recommended: model === best?.model,
  }))
}

export function contextFor(pulled: string): number | undefined {
  return MODELS.find(({ model }) => model === pulled)?.context_window
}
