import { z } from 'zod'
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
export function omissionsFor({ ownWords, status }: ServerFault): Omission[] {
  if (BAD_SIGNATURE.test(ownWords)) return ['signatures']
  return status === 413 || BAD_IMAGE.test(ownWords) ? ['new_images', 'all_images'] : []
}
