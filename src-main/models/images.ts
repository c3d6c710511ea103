import type { Image, ToolResult, UserBody } from '@shared/messages'
import { sizeInWords } from '@shared/words'
import { headerOf } from './image-header'

export interface ImageLimits {
  vision: boolean
  /** For one image, in base64. */
  maxChars?: number
}

export const TOKENS_PER_IMAGE = 1000
export const REFUSED = 'the server refused it'
const NO_VISION = 'this model cannot see images'
export const CROWDED = 'the conversation holds too many images'

// Anthropic's are the strictest limits. It takes 8,000 pixels only while a request has no more than 20 images.
const PORTABLE_EDGE = 2000
const PORTABLE_CHARS = 5 * 1024 * 1024

/** Whether some provider would refuse the image for its size, now or later in the conversation. */
export function isOversized(image: Image): boolean {
  return image.data.length > PORTABLE_CHARS || Math.max(0, ...(headerOf(image)?.size ?? [])) > PORTABLE_EDGE
}

function describe(image: Image): string {
  const { media_type, size } = headerOf(image) ?? { ...image, size: undefined }
  const bytes = sizeInWords(Buffer.byteLength(image.data, 'base64'))
  return [media_type, size && `${size.join('×')} pixels`, bytes].filter(Boolean).join(', ')
}

function fit(image: Image, { vision, maxChars = Infinity }: ImageLimits, withheld?: string): Image | string {
  const media_type = headerOf(image)?.media_type
  if (!media_type) return 'it is not a readable image'
  if (image.data.length > maxChars) return 'it is too large for this model'
  if (!vision) return NO_VISION
  return withheld ?? { media_type, data: image.data }
}

/**
 * A message with words in place of each image that cannot be sent, or that is `withheld` for a reason. `unseen` has
 * the reason for each.
 */
export function fitImages(
  body: UserBody | ToolResult,
  limits: ImageLimits,
  withheld: (image: Image) => string | undefined,
): { text: string; images: Image[]; unseen: string[] } {
  const lines = body.text.trim() === '' ? [] : [body.text]
  const source = body.role === 'user' ? 'The user attached' : 'This call returned'
  const images: Image[] = []
  const unseen: string[] = []
  for (const image of body.images ?? []) {
    const fitted = fit(image, limits, withheld(image))
    if (typeof fitted === 'string') {
      // A restart forgets a lack of vision that a refusal showed, and must not change the note.
      const why = fitted === NO_VISION || fitted === REFUSED ? '' : `: ${fitted}`
      lines.push(`[${source} an image (${describe(image)}). You cannot see it${why}.]`)
      unseen.push(fitted)
    } else {
      images.push(fitted)
    }
  }
  return { text: lines.join('\n\n'), images, unseen }
}
