import type { ReactNode } from 'react'

export function QuickOpen(_: { workspace: string }): ReactNode {
  return null
}
