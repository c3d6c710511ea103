import { memo, type ReactNode, useDeferredValue, useState } from 'react'
import { ErrorBoundary } from '../error-boundary'
import { lazyModule } from '../lazy-module'
import { advance, NO_BLOCKS } from './blocks'
import './markdown.css'

/** A block that is parsed again on every frame must stay cheap. Past this size it is plain until it ends. */
const GROWING_LIMIT = 12_000

export const markdownRenderer = lazyModule(() => import('./render'))

const Block = memo(function Block({ text, growing = false }: { text: string; growing?: boolean }): ReactNode {
  const { module } = markdownRenderer.useModule()
  const plain = <p className="verbatim">{text}</p>
  if (growing && text.length > GROWING_LIMIT) return <pre className="code-block verbatim">{text}</pre>
  if (!module) return plain
  return (
    <ErrorBoundary fallback={() => plain}>
      <module.RenderedMarkdown text={text} growing={growing} />
    </ErrorBoundary>
  )
})

export function Markdown({ text }: { text: string }): ReactNode {
  return (
    <div className="markdown">
      <Block text={text} />
    </div>
  )
}

/** For a text that only grows. Just its last block is parsed again, and typing goes first. */
export function StreamingMarkdown({ text: latest }: { text: string }): ReactNode {
  const text = useDeferredValue(latest)
  const [known, setKnown] = useState(NO_BLOCKS)
  const blocks = advance(known, text)
  if (blocks !== known) setKnown(blocks)
  return (
    <div className="markdown">
      {blocks.finished.map((block, index) => (
        <Block key={index} text={block} />
      ))}
      <Block text={text.slice(blocks.offset)} growing />
    </div>
  )
}
