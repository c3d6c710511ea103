import type { Download, DownloadProgress } from '@shared/downloads'
import { LoomError, shuttingDown, toLoomError } from '../errors'

/** Resolves to the model's name in the config. */
export type DownloadWork = (
  report: (progress: DownloadProgress) => void,
  signal: AbortSignal,
) => Promise<string>

interface Entry {
  download: Download
  controller: AbortController
  ended: Promise<void>
}

/** The model downloads of this process. They go on while no client looks. */
export class Downloads {
  private readonly entries = new Map<string, Entry>()
  private isClosed = false

  /** Joins the download with this id, if that is running. */
  start(id: string, label: string, work: DownloadWork): Download {
    // A request may still be on its way here when Loom quits.
    if (this.isClosed) throw shuttingDown()
    const earlier = this.entries.get(id)?.download
    if (earlier?.state === 'running') return { ...earlier }
    const download: Download = {
      id,
      label,
      state: 'running',
      step: 'Starting',
      done_bytes: 0,
      total_bytes: null,
    }
    const update = (news: Partial<Download>): void => void Object.assign(download, news)
    const controller = new AbortController()
    const ended = work(update, controller.signal).then(
      (model) => update({ state: 'done', model }),
      (error: unknown) =>
        update(
          controller.signal.aborted
            ? { state: 'cancelled' }
            : { state: 'failed', error: toLoomError(error).info },
        ),
    )
    this.entries.set(id, { download, controller, ended })
    return { ...download }
  }

  list(): Download[] {
    return [...this.entries.values()].map(({ download }) => ({ ...download }))
  }

  async cancel(id: string): Promise<void> {
    const entry = this.entries.get(id)
    if (!entry) throw new LoomError('not_found', `There is no download "${id}". List the downloads again.`)
    entry.controller.abort()
    await entry.ended
  }

  async close(): Promise<void> {
    this.isClosed = true
    await Promise.all([...this.entries.keys()].map((id) => this.cancel(id)))
  }
}
