import type { Image, ToolResult, UserBody } from '@shared/messages'

export interface ImageLimits {
  vision: boolean
  /** For one image, in base64. */
  maxChars?: number
}

export const TOKENS_PER_IMAGE = 1000

const SIGNATURES: [Image['media_type'], RegExp][] = [
  ['image/png', /^\x89PNG/],
  ['image/jpeg', /^\xff\xd8\xff/],
  ['image/gif', /^GIF8/],
  ['image/webp', /^RIFF.{4}WEBP/s],
]

/** By its bytes: a file's extension often lies, and servers refuse a wrong type. */
function mediaTypeOf({ data }: Image): Image['media_type'] | undefined {
  const start = Buffer.from(data.slice(0, 16), 'base64').toString('latin1')
  return SIGNATURES.find(([, signature]) => signature.test(start))?.[0]
}

function fit(image: Image, { vision, maxChars = Infinity }: ImageLimits, withheld?: string): Image | string {
  const media_type = mediaTypeOf(image)
  if (!vision) return 'this model cannot see images'
  if (!media_type) return 'it is not a readable image'
  if (image.data.length > maxChars) return 'it is too large for this model'
  return withheld ?? { media_type, data: image.data }
}

/** A message with words in place of each image that cannot be sent, or that is `withheld` for a reason. */
export function fitImages(
  body: UserBody | ToolResult,
  limits: ImageLimits,
  withheld: (image: Image) => string | undefined,
): { text: string; images: Image[] } {
  const lines = body.text.trim() === '' ? [] : [body.text]
  const source = body.role === 'user' ? 'The user attached' : 'This call returned'
  const images: Image[] = []
  for (const image of body.images ?? []) {
    const fitted = fit(image, limits, withheld(image))
    if (typeof fitted === 'string') {
      const size = `${Math.ceil((image.data.length * 0.75) / 1024)} KB`
      lines.push(`[${source} an image (${image.media_type}, ${size}). You cannot see it: ${fitted}.]`)
    } else {
      images.push(fitted)
    }
  }
  return { text: lines.join('\n\n'), images }
}
