import { memo, type ReactNode } from 'react'
import { CopyButton } from '../ui/copy-button'
import { Markdown } from '../ui/markdown/markdown'

export const Reply = memo(function Reply({ text }: { text: string }): ReactNode {
  return (
    <article className="reply" aria-label="Reply" tabIndex={-1}>
      <Markdown text={text} />
      <CopyButton label="Copy the reply" text={text} />
    </article>
  )
})
