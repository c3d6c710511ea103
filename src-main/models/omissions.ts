import { z } from 'zod'
import type { ErrorCode } from '@shared/errors'
import type { Reply } from '@shared/messages'
import type { ServerFault } from './fault'

/**
 * What a request left out because the server refused it. The reply records this, so that later requests leave
 * out the same and still extend that one. `new_images` are those since the model's previous reply.
 */
const Omission = z.enum(['signatures', 'new_images', 'all_images'])
export type Omission = z.infer<typeof Omission>

const BAD_SIGNATURE =
  /signature|encrypted.content|`(redacted_)?thinking`|'reasoning'|item with id|reasoning_details/i
const BAD_IMAGE = /image|vision\b|multi-?modal|mmproj|content.{0,40}\bstring/i

export function omissionsOf(reply: Reply): Omission[] {
  const recorded = reply.opaque?.left_out
  return recorded === undefined ? [] : (z.array(Omission).safeParse(recorded).data ?? [])
}

/** What might cure this refusal, the smallest loss first. */
export function omissionsFor(
  { ownWords, status }: ServerFault,
  code: ErrorCode,
  isLastTry: boolean,
): Omission[] {
  // Too many tokens are for the caller to compact. Too many bytes are most likely images.
  if (code === 'context_overflow' && status !== 413) return []
  if (BAD_SIGNATURE.test(ownWords)) return ['signatures']
  if (status === 413 || BAD_IMAGE.test(ownWords)) return ['new_images', 'all_images']
  // Not every server says that an image is the cause, and one that stayed in would fail each later request too.
  return code === 'bad_request' || (status === 500 && isLastTry) ? ['new_images'] : []
}
