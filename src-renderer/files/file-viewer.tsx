import type { ReactNode } from 'react'

export function FileViewer(_: { workspace: string }): ReactNode {
  return null
}
