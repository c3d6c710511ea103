import type { ReactNode } from 'react'

export function TerminalPane(_: { workspace: string }): ReactNode {
  return null
}
