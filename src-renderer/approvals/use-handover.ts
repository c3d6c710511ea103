import { useState } from 'react'
import { useArmed } from '../ui/use-armed'

/** Longer than a second press of the key that answered the prompt before. */
export const HANDOVER_MS = 700

/** True for a moment after one prompt has taken the place of another. */
export function useHandover(id: string | null): boolean {
  const [shown, setShown] = useState({ id, follows: false })
  if (shown.id !== id) setShown({ id, follows: shown.id !== null })
  return !useArmed(id, HANDOVER_MS) && shown.follows
}
