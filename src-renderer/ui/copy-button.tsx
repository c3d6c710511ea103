import type { ReactNode } from 'react'

export function CopyButton(_: { label: string; text: string | (() => string) }): ReactNode {
  return null
}
