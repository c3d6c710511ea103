import type { DeliverablePreview, PreviewPart } from '@shared/deliverables'
import type { ReactNode } from 'react'
import { dataUrl } from '@shared/messages'
import { Table } from '../../conversation/bodies/table'
import { Callout } from '../../ui/feedback'
import { Markdown } from '../../ui/markdown/markdown'

/** The tables of a sheet, or the text of a document. */
export function Parts({ path, preview }: { path: string; preview: DeliverablePreview }): ReactNode {
  return (
    <>
      {preview.truncated && <Callout tone="info">The file is long, so this is only a part of it.</Callout>}
      {preview.text_only && <p className="hint">This is its text, without its layout and pictures.</p>}
      {preview.parts.length === 0 && <p className="hint">The file is empty.</p>}
      {preview.parts.map((part, index) => (
        <Part key={index} part={part} path={path} />
      ))}
    </>
  )
}

function Part({ part, path }: { part: PreviewPart; path: string }): ReactNode {
  switch (part.type) {
    case 'markdown':
      return <Markdown text={part.text} />
    case 'image':
      return <img src={dataUrl(part.image)} alt={path} />
    case 'table':
      return (
        <div className="preview-table">
          <Table {...part} />
        </div>
      )
    case 'text':
      return (
        <div>
          {part.caption && <h3 className="section-label">{part.caption}</h3>}
          <pre className="code-block verbatim">{part.text}</pre>
        </div>
      )
  }
}
