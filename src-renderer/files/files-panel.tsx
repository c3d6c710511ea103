import type { ReactNode } from 'react'

export function FilesPanel(_: { workspace: string }): ReactNode {
  return null
}
