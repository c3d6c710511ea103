import type { Image } from '@shared/messages'
import { LoomError } from '../../errors'
import { headerOf } from '../../models/image-header'
import { isOversized } from '../../models/images'
import type { ToolContext } from '../../tools/tool'

/** A server's image as it is, under the type that its bytes have, or else scaled down. */
export async function fitImage(bytes: Buffer, { offload }: ToolContext): Promise<Image> {
  const data = bytes.toString('base64')
  const header = headerOf({ media_type: 'image/png', data })
  if (!header?.size) throw new LoomError('tool_failed', 'It is not a readable PNG, JPEG, GIF or WebP image.')
  const image = { media_type: header.media_type, data }
  return isOversized(image) ? (await offload('documents', 'fitImage', bytes)).image : image
}
