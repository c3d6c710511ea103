import type { Image, UserBody } from '@shared/messages'
import { isOversized } from '../../models/images'
import type { Engine } from '../engine'

async function resize({ threads, closing, log }: Engine, image: Image): Promise<Image> {
  if (!isOversized(image)) return image
  try {
    const bytes = Buffer.from(image.data, 'base64')
    return (await threads.offloadFor(closing)('documents', 'fitImage', bytes)).image
  } catch (error) {
    // The message still goes. A model that cannot take the image gets a note, and the user is told.
    log.error('An attached image could not be resized', error)
    return image
  }
}

/**
 * Sends a message with images that every provider takes. They are resized once, before they are stored, so each
 * request has the same bytes and the window shows what the model gets.
 */
export async function sendResized(
  engine: Engine,
  message: UserBody,
  send: (message: UserBody) => Promise<void>,
): Promise<void> {
  // No wait without need: a Stop that follows a message must find it.
  if (!message.images.some(isOversized)) return send(message)
  const images = await Promise.all(message.images.map((image) => resize(engine, image)))
  return send({ ...message, images })
}
