import type { DownloadProgress } from '@shared/downloads'
import { sizeInWords } from '@shared/words'
import type { ReactNode } from 'react'
import './progress.css'

/** Empty while nothing is known. */
export function amountOf({ done_bytes, total_bytes }: DownloadProgress): string {
  if (total_bytes) return `${sizeInWords(done_bytes)} of ${sizeInWords(total_bytes)}`
  return done_bytes > 0 ? sizeInWords(done_bytes) : ''
}

export function ProgressBar(props: {
  label: string
  progress: DownloadProgress
  running: boolean
}): ReactNode {
  const { done_bytes, total_bytes } = props.progress
  return (
    <progress
      aria-label={props.label}
      data-running={props.running}
      max={total_bytes ?? undefined}
      value={total_bytes ? done_bytes : undefined}
    />
  )
}
