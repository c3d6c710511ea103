import { type ReactNode, useEffect, useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import { Callout } from '../ui/feedback'
import { intoView } from '../ui/into-view'
import { useRequest } from '../ui/use-request'
import { DownloadList } from './download-list'
import { pollDownloads, startDownload, useDownloads } from './downloads'
import { Overview } from './overview'
import { PageView } from './page-view'
import type { Actions, Page } from './pages'
import { chooseModel, lookAround } from './store'
import './setup.css'

interface ModelChooserProps {
  /** The model is saved, and is the default. `how` tells a click from the end of a download. */
  onChosen?(name: string, how: 'click' | 'download'): void
  /** Leaves out the tour and "Add a model", which Settings has itself. */
  inSettings?: boolean
  /** More ways on, at the end of the overview. */
  children?: ReactNode
}

/** The models that this computer has, and the ways to get one. */
export function ModelChooser({ onChosen, inSettings = false, children }: ModelChooserProps): ReactNode {
  const [opened, setOpened] = useState<{ page: Page; opener: Element | null }>()
  const root = useRef<HTMLDivElement>(null)
  const request = useRequest<void>()

  useEffect(() => {
    const look = (): void => {
      lookAround()
      pollDownloads()
    }
    look()
    window.addEventListener('focus', look)
    return () => window.removeEventListener('focus', look)
  }, [])
  useEffect(
    () =>
      useDownloads.subscribe(({ started, orders }, before) => {
        if (orders !== before.orders) lookAround()
        if (started && started !== before.started) onChosen?.(started.name, 'download')
      }),
    [onChosen],
  )

  function showOverview(): void {
    flushSync(() => setOpened(undefined))
  }

  function goBack(): void {
    request.reset()
    showOverview()
    if (opened?.opener instanceof HTMLElement) opened.opener.focus()
  }

  const actions: Actions = {
    open(page) {
      request.reset()
      setOpened({ page, opener: document.activeElement })
    },
    choose(choice) {
      if (request.pending) return
      request.run(async () => {
        const name = await chooseModel(choice)
        setOpened(undefined)
        lookAround()
        onChosen?.(name, 'click')
      })
    },
    fetch: (wish) =>
      request.run(async () => {
        await startDownload(wish)
        showOverview()
        root.current?.querySelector<HTMLElement>('.downloads > :last-child button')?.focus()
      }),
  }

  return (
    <div ref={root} className="model-chooser stack">
      <DownloadList />
      {/* It stays mounted, so that the focus can go back to where it was. */}
      <div className="overview stack" hidden={opened !== undefined}>
        <Overview actions={actions} inSettings={inSettings}>
          {children}
        </Overview>
      </div>
      {opened && <PageView page={opened.page} actions={actions} onBack={goBack} />}
      {request.error && (
        <div ref={intoView}>
          <Callout tone="bad">{request.error}</Callout>
        </div>
      )}
    </div>
  )
}
