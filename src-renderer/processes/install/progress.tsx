import type { DownloadProgress } from '@shared/downloads'
import { messageOf } from '@shared/words'
import { type ReactNode, useCallback, useState } from 'react'
import { call } from '../../client/call'
import { Spinner } from '../../ui/feedback'
import { amountOf, ProgressBar } from '../../ui/progress'
import { usePolling } from '../../ui/use-polling'

const POLL_MS = 300

/** `first` stands until the engine names a step. */
export function InstallProgress({ id, first }: { id: string; first: string }): ReactNode {
  const [progress, setProgress] = useState<DownloadProgress>({
    step: first,
    done_bytes: 0,
    total_bytes: null,
  })
  const poll = useCallback(async () => {
    const answer = await call('packages.progress', { id }).catch((error: unknown) => ({
      progress: { step: messageOf(error), done_bytes: 0, total_bytes: null },
    }))
    if (answer.progress) setProgress(answer.progress)
  }, [id])
  usePolling(poll, POLL_MS)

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
