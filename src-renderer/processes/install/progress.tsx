import type { DownloadProgress } from '@shared/downloads'
import { messageOf } from '@shared/words'
import { type ReactNode, useEffect, useState } from 'react'
import { call } from '../../client/call'
import { Spinner } from '../../ui/feedback'
import { amountOf, ProgressBar } from '../../ui/progress'

const POLL_MS = 300

/** `first` stands until the engine names a step. */
export function InstallProgress({ id, first }: { id: string; first: string }): ReactNode {
  const [progress, setProgress] = useState<DownloadProgress>({
    step: first,
    done_bytes: 0,
    total_bytes: null,
  })
  useEffect(() => {
    let isShown = true
    async function poll(): Promise<void> {
      const answer = await call('packages.progress', { id }).catch((error: unknown) => ({
        progress: { step: messageOf(error), done_bytes: 0, total_bytes: null },
      }))
      if (!isShown) return
      if (answer.progress) setProgress(answer.progress)
      timer = window.setTimeout(poll, POLL_MS)
    }
    let timer = window.setTimeout(poll, POLL_MS)
    return () => {
      isShown = false
      clearTimeout(timer)
    }
  }, [id])

  return (
    <div className="grow install-progress">
      <p className="row hint" role="status">
        <Spinner />
        <span className="truncate">{[progress.step, amountOf(progress)].filter(Boolean).join(' · ')}</span>
      </p>
      {progress.total_bytes !== null && <ProgressBar label={first} progress={progress} running />}
    </div>
  )
}
