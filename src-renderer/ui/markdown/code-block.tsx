import { memo, type ReactNode } from 'react'
import { lazyModule } from '../lazy-module'

export const highlighter = lazyModule(() => import('./highlight'))

interface CodeBlockProps {
  code: string
  language: string
  /** Longer code stays plain, as colouring it would hold up the window. */
  highlightLimit: number
}

export const CodeBlock = memo(function CodeBlock({
  code,
  language,
  highlightLimit,
}: CodeBlockProps): ReactNode {
  const { module } = highlighter.useModule()
  return (
    <pre className="code-block">
      <code>{module && code.length <= highlightLimit ? module.highlight(code, language) : code}</code>
    </pre>
  )
})
