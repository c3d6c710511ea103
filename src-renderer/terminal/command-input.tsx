import type { ReactNode } from 'react'

export function CommandInput(_: { sessionId: string; callId: string }): ReactNode {
  return null
}
