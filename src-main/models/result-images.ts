import type { Image, MessageBody } from '@shared/messages'
import { TOKENS_PER_IMAGE } from './images'

// Anthropic takes 100 images and 32 MB a request. The rest is for the user's own images, and for text.
const MAX_IMAGES = 40
const MAX_CHARS = 16_000_000
const MIN_IMAGES = 2
const SHARE_OF_CONTEXT = 1 / 4

/**
 * The images of tool results that no longer fit a request. The oldest go, and down to half of the limit at once,
 * so that the start of the request changes only rarely.
 */
export function crowdedOut(history: readonly MessageBody[], contextWindow = Infinity): Set<Image> {
  const fitting = Math.floor((contextWindow * SHARE_OF_CONTEXT) / TOKENS_PER_IMAGE)
  const most = Math.min(MAX_IMAGES, Math.max(MIN_IMAGES, fitting))
  const load = (images: Image[]): number =>
    Math.max(images.length / most, images.reduce((sum, { data }) => sum + data.length, 0) / MAX_CHARS)

  const out: Image[] = []
  const earlier: Image[] = []
  const step: Image[] = []
  for (const body of history) {
    if (body.role === 'assistant') earlier.push(...step.splice(0))
    if (body.role !== 'tool') continue
    for (const image of body.images ?? []) {
      if (load([...step, image]) > 1) out.push(image)
      else step.push(image)
      if (load([...earlier, ...step]) <= 1) continue
      while (earlier.length > 0 && load([...earlier, ...step]) > 1 / 2) out.push(...earlier.splice(0, 1))
    }
  }
  return new Set(out)
}
