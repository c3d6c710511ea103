import { Fragment, type ReactNode } from 'react'
import { Revealed } from '../ui/revealed'
import '../ui/markdown/markdown.css'
import './report-text.css'

const CODE_SPAN = /(?<!`)(`+)(?!`) ?(.+?) ?(?<!`)\1(?!`)/
/** Only between spaces or punctuation, so that a glob or `2**8` keeps its stars. */
const BOLD = /(?<=^|[\s(])\*\*(?=[\p{L}\p{N}])([^*]+)(?<![\s/])\*\*(?=$|[\s.,:;!?)])/u

interface ReportTextProps {
  report: string
  /** The title of a section to leave out. */
  without?: string
}

/**
 * Draws only bold and the marks that Loom writes. Its lines quote models and commands, and as Markdown those words could lose
 * characters, as __init__.py does, or pose as a link to a file.
 */
export function ReportText({ report, without }: ReportTextProps): ReactNode {
  const [opening = '', ...sections] = report.split('\n\n### ')
  const [, lead, rest = opening] = /^\*\*(.+?)\*\*(.*)/s.exec(opening) ?? []
  return (
    <div className="markdown report-text">
      <p className="verbatim">
        <strong>{lead}</strong>
        <Words text={rest} />
      </p>
      {sections.map((section) => {
        const [title, list = '', ...after] = section.split('\n\n')
        if (title === without) return null
        return (
          <Fragment key={title}>
            <h3>{title}</h3>
            <List lines={list.split('\n')} />
            {after.length > 0 && <p className="verbatim">{after.join('\n\n')}</p>}
          </Fragment>
        )
      })}
    </div>
  )
}

function List({ lines }: { lines: string[] }): ReactNode {
  return (
    <ul>
      {lines.map((line, index) => (
        <li key={index} className="verbatim" data-nested={line.startsWith(' ')}>
          <Words text={line.replace(/^ *- /, '')} />
        </li>
      ))}
    </ul>
  )
}

function Words({ text }: { text: string }): ReactNode {
  // Splitting gives plain text, a span's backticks and its content in turn.
  return text.split(CODE_SPAN).map((part, index) => {
    if (index % 3 === 0) return <Prose key={index} text={part} />
    return (
      index % 3 === 2 && (
        <code key={index}>
          <Revealed text={part} />
        </code>
      )
    )
  })
}

function Prose({ text }: { text: string }): ReactNode {
  return text.split(BOLD).map((part, index) => {
    const words = <Revealed key={index} text={part} />
    return index % 2 === 0 ? words : <strong key={index}>{words}</strong>
  })
}
