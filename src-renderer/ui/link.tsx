import type { ComponentProps, ReactNode } from 'react'

/** Opens a web address in the browser. Any other address stays text. */
export function Link({ href = '', children }: ComponentProps<'a'>): ReactNode {
  if (!/^https?:\/\//i.test(href)) return <span title={href}>{children}</span>
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  )
}
