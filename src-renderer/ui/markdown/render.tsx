import type { ComponentProps, ReactNode } from 'react'
import ReactMarkdown, { type Components, type ExtraProps } from 'react-markdown'
import remarkGfm from 'remark-gfm'
import { Link } from '../link'
import { CodeBlock } from './code-block'

const PLUGINS = [remarkGfm]

/** Fetching an image would let a reply send data to any server, so it is only named. */
function NamedImage({ alt, src }: ComponentProps<'img'>): ReactNode {
  return <span className="hint">[Image: {[alt, src].filter(Boolean).join(', ')}]</span>
}

function Table({ children }: ComponentProps<'table'>): ReactNode {
  return (
    <div className="table-scroll">
      <table>{children}</table>
    </div>
  )
}

function components(highlightLimit: number): Components {
  function Pre({ node }: ExtraProps): ReactNode {
    const element = node?.children[0]
    if (element?.type !== 'element') return null
    const code = element.children.map((child) => (child.type === 'text' ? child.value : '')).join('')
    const language = /language-(\S+)/.exec(String(element.properties.className))?.[1] ?? ''
    return <CodeBlock code={code.replace(/\n$/, '')} language={language} highlightLimit={highlightLimit} />
  }
  return { a: Link, img: NamedImage, table: Table, pre: Pre }
}

const SETTLED = components(50_000)
const GROWING = components(3000)

/** HTML in the text comes out as text. */
export function RenderedMarkdown({ text, growing }: { text: string; growing: boolean }): ReactNode {
  return (
    <ReactMarkdown remarkPlugins={PLUGINS} components={growing ? GROWING : SETTLED}>
      {text}
    </ReactMarkdown>
  )
}
