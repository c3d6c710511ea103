import type { DeliverablePreview, PreviewPart } from '@shared/deliverables'
import { dataUrl } from '@shared/messages'
import { type ReactNode, useCallback, useEffect } from 'react'
import { call } from '../client/call'
import { Table } from '../conversation/bodies/table'
import { Callout, Failed, Loading } from '../ui/feedback'
import { Markdown } from '../ui/markdown/markdown'
import { useRequest } from '../ui/use-request'

interface PreviewProps {
  taskId: string
  path: string
  /** Another one loads it anew. */
  version: string
}

export function Preview({ taskId: task_id, path, version }: PreviewProps): ReactNode {
  const { run, value, error } = useRequest<DeliverablePreview>()
  const load = useCallback(
    () => run(() => call('deliverables.preview', { task_id, path })),
    [run, task_id, path],
  )
  useEffect(load, [load, version])
  if (error) return <Failed title="There is no preview" error={error} retry={load} />
  if (!value) return <Loading>Loading the preview…</Loading>
  return (
    <>
      {value.truncated && <Callout tone="info">The file is long, so this is only a part of it.</Callout>}
      {value.text_only && <p className="hint">This is its text, without its layout and pictures.</p>}
      {value.parts.length === 0 && <p className="hint">The file is empty.</p>}
      {value.parts.map((part, index) => (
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
        <div className="deliverable-table">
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
