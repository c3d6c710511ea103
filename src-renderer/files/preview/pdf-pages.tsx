import { dataUrl } from '@shared/messages'
import { messageOf } from '@shared/words'
import { useVirtualizer } from '@tanstack/react-virtual'
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useState } from 'react'
import { call } from '../../client/call'
import { Callout } from '../../ui/feedback'
import type { OpenFile } from '../store'

/** Pages are drawn in steps of this width, so that dragging the pane's edge does not draw them at each pixel. */
const WIDTH_STEP = 400
const MAX_PIXELS = 2400
/** These two are in preview.css too. */
const MAX_WIDTH = 1000
const AROUND_PAGE = 32

/** One page at a time, which leaves a thread for the agent's tools. */
let drawing: Promise<void> = Promise.resolve()

interface Source {
  workspace: string
  file: OpenFile
  version: string | undefined
  pages: number
  ratio: number
}

/** Only the pages in sight are drawn. `frame` scrolls them. */
export function PdfPages({ frame, ...source }: Source & { frame: HTMLElement }): ReactNode {
  const [width, setWidth] = useState(() => widthIn(frame))
  // oxlint-disable-next-line react/incompatible-library -- nothing here is memoized
  const list = useVirtualizer({
    count: source.pages,
    getScrollElement: () => frame,
    estimateSize: () => width / source.ratio + AROUND_PAGE,
    overscan: 1,
  })

  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => frame.clientWidth > 0 && setWidth(widthIn(frame)))
    observer.observe(frame)
    return () => observer.disconnect()
  }, [frame])

  const goTo = useEffectEvent((page: number) =>
    list.scrollToIndex(Math.min(page, source.pages) - 1, { align: 'start' }),
  )
  useEffect(() => {
    if (source.file.line !== undefined) goTo(source.file.line)
  }, [source.file])

  const pixels = Math.min(
    Math.ceil((width * Math.max(devicePixelRatio, 1.5)) / WIDTH_STEP) * WIDTH_STEP,
    MAX_PIXELS,
  )
  return (
    <div className="pdf-pages" style={{ height: list.getTotalSize() }}>
      {list.getVirtualItems().map(({ index, start }) => (
        <figure key={index} ref={list.measureElement} data-index={index} style={{ top: start }}>
          <Page {...source} page={index + 1} pixels={pixels} />
          <figcaption className="hint">
            {index + 1} of {source.pages}
          </figcaption>
        </figure>
      ))}
    </div>
  )
}

function widthIn(frame: HTMLElement): number {
  return Math.max(100, Math.min(frame.clientWidth - AROUND_PAGE, MAX_WIDTH))
}

/** It keeps its old picture until the new one is there. */
function Page({
  workspace,
  file: { path },
  version,
  ratio,
  page,
  pixels,
}: Source & { page: number; pixels: number }): ReactNode {
  const [drawn, setDrawn] = useState<{ source?: string; error?: string }>({})
  useEffect(() => {
    let isWanted = true
    drawing = drawing.then(async () => {
      if (!isWanted) return
      const result = await call('files.page', { workspace, path, page, width: pixels }).then(
        (image) => ({ source: dataUrl(image) }),
        (error: unknown) => ({ error: messageOf(error) }),
      )
      if (isWanted) setDrawn(result)
    })
    return () => void (isWanted = false)
  }, [workspace, path, version, page, pixels])

  const style = { aspectRatio: `auto ${ratio}` }
  if (drawn.source) return <img className="pdf-page" style={style} src={drawn.source} alt={`Page ${page}`} />
  return (
    <div className="pdf-page" style={style}>
      {drawn.error && <Callout tone="warn">{drawn.error}</Callout>}
    </div>
  )
}
