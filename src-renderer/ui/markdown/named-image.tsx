import type { ComponentProps, ReactNode } from 'react'

/** Fetching an image would let a reply send data to any server, so it is only named. */
export function NamedImage({ alt, src }: ComponentProps<'img'>): ReactNode {
  return <span className="hint">[Image: {[alt, src].filter(Boolean).join(', ')}]</span>
}
