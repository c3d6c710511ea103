import type { ReactNode } from 'react'

export function PathLink(_: { text: string; children: ReactNode }): ReactNode {
  return null
}
