import type { MessageBody } from '@shared/messages'
import { counted } from '@shared/words'
import { type Audience, sinceLastReply } from './history'
import { CROWDED, fitImages, REFUSED } from './images'
import { crowdedOut } from './result-images'

/** Tells the user which of the images since the last reply a request went without. Undefined if it had them all. */
export function unseenImages(history: readonly MessageBody[], audience: Audience): string | undefined {
  const fresh = sinceLastReply(history)
  const crowded = crowdedOut(fresh, audience.contextWindow)
  const refused = audience.omissions.some((omission) => omission !== 'signatures') ? REFUSED : undefined
  const reasons = fresh.flatMap((body) =>
    body.role === 'user' || body.role === 'tool'
      ? fitImages(body, audience.images, (image) => refused ?? (crowded.has(image) ? CROWDED : undefined))
          .unseen
      : [],
  )
  if (reasons.length === 0) return undefined
  const why = [...new Set(reasons)].join('; ')
  return `The model did not see ${counted(reasons.length, 'image')}: ${why}. It was told only the type and size.`
}
