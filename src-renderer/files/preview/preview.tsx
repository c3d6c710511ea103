import { isMarkdownName } from '@shared/file-names'
import { FileQuestionMark, FileX } from 'lucide-react'
import { type ReactNode, useLayoutEffect, useState } from 'react'
import { Callout, Failed, Loading, Placeholder } from '../../ui/feedback'
import { lazyComponent } from '../../ui/lazy-component'
import { filesMayHaveChanged } from '../freshness'
import type { OpenFile } from '../store'
import { ImageView } from './image-view'
import { MarkdownFile } from './markdown-file'
import { Parts } from './parts'
import { PdfPages } from './pdf-pages'
import type { Form, Previewed } from './use-preview'
import './preview.css'

/** Formatting more than this would hold up the window. */
const MAX_FORMATTED = 100_000

const Code = lazyComponent(async () => (await import('./code-view')).CodeView, {
  failure: 'The viewer did not load',
  loading: 'Loading the file…',
})

interface PreviewProps {
  workspace: string
  file: OpenFile
  form: Form
  preview: Previewed
  /** The ways to a file that cannot be shown. */
  elsewhere?: ReactNode
  isPaneFocus?: boolean
  onCursor?(line: number): void
}

/** Any file of the workspace, for the viewer and for a task's deliverables. */
export function Preview({ isPaneFocus, ...props }: PreviewProps): ReactNode {
  const [frame, setFrame] = useState<HTMLElement | null>(null)
  const { file, form, preview } = props
  const isCode = isShownAsCode(props)
  return (
    <div
      ref={setFrame}
      className="preview"
      role="group"
      aria-label={`Contents of ${file.path}`}
      data-shows={isCode ? 'code' : preview.content?.type}
      data-pane-focus={isPaneFocus}
      // The editor scrolls by itself, and is the stop for Tab.
      tabIndex={isCode ? -1 : 0}
    >
      {frame && <Content key={`${form} ${preview.content?.type} ${file.path}`} frame={frame} {...props} />}
    </div>
  )
}

function isShownAsCode({ file, form, preview: { content } }: PreviewProps): boolean {
  if (content?.type !== 'text' || content.text === '') return false
  return form === 'text' || !isMarkdownName(file.path) || content.text.length > MAX_FORMATTED
}

function Content(props: PreviewProps & { frame: HTMLElement }): ReactNode {
  const { workspace, file, form, preview, elsewhere, frame, onCursor } = props
  const { content, version, size = 0, error } = preview
  const { path } = file
  // With the focus nowhere, Esc would stop the turn.
  useLayoutEffect(() => {
    return () => {
      if (frame.contains(document.activeElement)) frame.focus()
    }
  }, [frame])
  if (error) return <Failed title="It cannot be opened" error={error} retry={filesMayHaveChanged} />
  switch (content?.type) {
    case undefined:
      return <Loading>Loading the file…</Loading>
    case 'missing':
      return (
        <Placeholder icon={FileX} title="The file is not there">
          It was moved, deleted or undone. If it comes back, it shows here.
        </Placeholder>
      )
    case 'refused':
      return (
        <Placeholder icon={FileQuestionMark} title="There is no preview" action={elsewhere}>
          {content.reason}
        </Placeholder>
      )
    case 'image':
      return <ImageView key={version} path={path} image={content} size={size} />
    case 'pdf':
      return <PdfPages {...{ workspace, file, version, frame }} pages={content.pages} ratio={content.ratio} />
    case 'parts':
      return <Parts path={path} preview={content} />
    case 'text':
      if (content.text === '') return <p className="hint">The file is empty.</p>
      if (!isShownAsCode(props)) return <MarkdownFile workspace={workspace} path={path} text={content.text} />
      return (
        <>
          {form === 'formatted' && isMarkdownName(path) && (
            <Callout tone="info">It is too long to format, so this is its source.</Callout>
          )}
          <Code file={file} text={content.text} frame={frame} onCursor={onCursor} />
          {content.encoding !== 'UTF-8' && <p className="preview-note hint">Saved as {content.encoding}</p>}
        </>
      )
  }
}
