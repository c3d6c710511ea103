import { useEffect, useState } from 'react'

const ARMING_MS = 400

/**
 * True once `subject` has been on screen for a moment, so that a key or click that was already on its way does
 * not act on something unseen. Null means that nothing is shown yet.
 */
export function useArmed(subject: string | null, ms = ARMING_MS): boolean {
  const [armedFor, setArmedFor] = useState<string | null>(null)
  useEffect(() => {
    const timer = setTimeout(() => setArmedFor(subject), ms)
    return () => {
      clearTimeout(timer)
      setArmedFor(null)
    }
  }, [subject, ms])
  return subject !== null && armedFor === subject
}
