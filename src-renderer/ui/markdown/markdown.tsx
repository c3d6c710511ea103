import { memo, type ReactNode, useState } from 'react'
import { ErrorBoundary } from '../error-boundary'
import { lazyModule } from '../lazy-module'
import { advance, NO_BLOCKS } from './blocks'
import { CodeBlock } from './code-block'
import type { MarkdownProps } from './render'
import './markdown.css'

/** A block that is parsed again on every frame must stay cheap. Past this size it is plain until it ends. */
const GROWING_LIMIT = 12_000
const OPENING_FENCE = /^(?:```|~~~).*\r?\n/

export const markdownRenderer = lazyModule(() => import('./render'))

/** Formatting moves everything, so whatever scrolls to a place waits for it. */
export function useIsFormatted(): boolean {
  const { module, error } = markdownRenderer.useModule()
  return module !== undefined || error !== undefined
}

const Block = memo(function Block(props: MarkdownProps): ReactNode {
  const { text, growing } = props
  const { module } = markdownRenderer.useModule()
  const plain = (
    <p className="verbatim" dir="auto">
      {text}
    </p>
  )
  if (growing && text.length > GROWING_LIMIT) {
    const code = text.replace(OPENING_FENCE, '')
    return code === text ? plain : <CodeBlock code={code} language="" highlightLimit={0} />
  }
  if (!module) return plain
  return (
    <ErrorBoundary fallback={() => plain}>
      <module.RenderedMarkdown {...props} />
    </ErrorBoundary>
  )
})

export function Markdown(props: Omit<MarkdownProps, 'growing'>): ReactNode {
  return (
    <div className="markdown">
      <Block {...props} />
    </div>
  )
}

/** For a text that only grows. Just its last block is parsed again. Deferred, it might never catch up with a stream. */
export function StreamingMarkdown({ text }: { text: string }): ReactNode {
  const [known, setKnown] = useState(NO_BLOCKS)
  const blocks = advance(known, text)
  if (blocks !== known) setKnown(blocks)
  return (
    <div className="markdown">
      {[...blocks.finished, text.slice(blocks.offset)].map((block, index) => (
        <Block key={index} text={block} growing={index === blocks.finished.length} />
      ))}
    </div>
  )
}
