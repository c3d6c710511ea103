import { Square, SquareCheck } from 'lucide-react'
import { type ComponentProps, createContext, createElement, type ReactNode, use } from 'react'
import ReactMarkdown, { type Components, type ExtraProps } from 'react-markdown'
import remarkGfm from 'remark-gfm'
import { Link } from '../link'
import { tabStopIfScrolling } from '../tab-stop'
import { annotate, textIn } from './annotate'
import { CodeBlock } from './code-block'
import { NamedImage } from './named-image'
import { PathLinks } from './path-links'

const REMARK_PLUGINS = [remarkGfm]
const REHYPE_PLUGINS = [annotate]
const HIGHLIGHT_LIMITS = { growing: 3000, settled: 50_000 }

const IsGrowing = createContext(false)

function Table({ children }: ComponentProps<'table'>): ReactNode {
  return (
    <div ref={tabStopIfScrolling} className="table-scroll" dir="auto">
      <table>{children}</table>
    </div>
  )
}

function TaskMark({ checked }: ComponentProps<'input'>): ReactNode {
  const Icon = checked ? SquareCheck : Square
  return <Icon className="task-mark" role="img" aria-label={checked ? 'Done' : 'Not done'} />
}

function Pre({ node }: ExtraProps): ReactNode {
  const highlightLimit = HIGHLIGHT_LIMITS[use(IsGrowing) ? 'growing' : 'settled']
  const element = node?.children[0]
  if (element?.type !== 'element') return null
  const language = /language-(\S+)/.exec(String(element.properties.className))?.[1] ?? ''
  const code = textIn(element).replace(/\n$/, '')
  return <CodeBlock code={code} language={language} highlightLimit={highlightLimit} />
}

/** A path that is still being written is not looked up. */
function MaybePath({ node, children }: ComponentProps<'span'> & ExtraProps): ReactNode {
  const path = node?.properties.dataPath
  const link = use(PathLinks)
  if (use(IsGrowing) || !link || typeof path !== 'string') return children
  return createElement(link, { text: path }, children)
}

const COMPONENTS: Components = {
  a: Link,
  img: NamedImage,
  input: TaskMark,
  pre: Pre,
  span: MaybePath,
  table: Table,
}

export interface MarkdownProps {
  text: string
  growing?: boolean
  /** Laid over the usual ones, and the same object each time. */
  components?: Components
}

/** HTML in the text comes out as text. */
export function RenderedMarkdown({ text, growing = false, components }: MarkdownProps): ReactNode {
  return (
    <IsGrowing value={growing}>
      <ReactMarkdown
        remarkPlugins={REMARK_PLUGINS}
        rehypePlugins={REHYPE_PLUGINS}
        components={{ ...COMPONENTS, ...components }}
      >
        {text}
      </ReactMarkdown>
    </IsGrowing>
  )
}
