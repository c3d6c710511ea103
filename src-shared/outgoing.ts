import { z } from 'zod'
import { AttachedFile, Image, MAX_FILES, MAX_IMAGES, MAX_MESSAGE_CHARS } from './messages'
import { InSession, Learn } from './operation'

export const MessageText = z
  .string()
  .max(MAX_MESSAGE_CHARS, 'A message may have 1,000,000 characters. Save it as a file and name that.')

export const OutgoingMessage = InSession.extend({
  text: MessageText,
  images: z.array(Image).max(MAX_IMAGES).default([]),
  files: z.array(AttachedFile).max(MAX_FILES, `A message takes ${MAX_FILES} files at most.`).optional(),
  /** With it, the model also gets each file or folder of the workspace that the text names as `@path`. */
  mentions: z.boolean().optional(),
  learn: Learn,
}).refine(hasContent, 'The message is empty.')

export function hasContent(message: { text: string; images: unknown[]; files?: unknown[] }): boolean {
  return message.text.trim() !== '' || message.images.length > 0 || Boolean(message.files?.length)
}
