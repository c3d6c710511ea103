import { memo, type ReactNode } from 'react'
import { CopyButton } from '../copy-button'
import { lazyModule } from '../lazy-module'
import { tabStopIfScrolling } from '../tab-stop'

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
    <div className="code-frame" dir="ltr">
      <pre ref={tabStopIfScrolling} className="code-block">
        <code>{module && code.length <= highlightLimit ? module.highlight(code, language) : code}</code>
      </pre>
      <CopyButton label="Copy the code" text={code} />
    </div>
  )
})
