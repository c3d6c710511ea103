import { writeFile } from 'node:fs/promises'
import { refuseWebPage } from '../../downloads/download'
import { ask, serverAt } from '../../downloads/http'
import { announce, type Job } from '../../downloads/job'
import { causesOf, LoomError, messageOf } from '../../errors'
import { SOURCE_LIMITS, sourceTooLarge } from './entry'
import { type Remote, withoutLogins } from './source'

const STEP = 'Downloading the package'

export async function downloadTo(file: string, { url, address }: Remote, job: Job): Promise<void> {
  announce(job, STEP)
  const ended = new AbortController()
  async function* counted({ body, headers }: Response): AsyncIterable<Uint8Array> {
    const total_bytes = Number(headers.get('content-length')) || null
    if ((total_bytes ?? 0) > SOURCE_LIMITS.bytes) throw sourceTooLarge()
    let done_bytes = 0
    for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
      if ((done_bytes += chunk.length) > SOURCE_LIMITS.bytes) throw sourceTooLarge()
      job.report({ step: STEP, done_bytes, total_bytes })
      yield chunk
    }
  }
  try {
    const signal = AbortSignal.any([job.signal, ended.signal])
    const response = await ask(serverAt(address, 'The source', job.fetch), new URL(address).search, {
      signal,
    })
    if (!response.ok) throw new Error(`status ${response.status}`)
    refuseWebPage(response)
    await writeFile(file, counted(response))
  } catch (cause) {
    if (cause instanceof LoomError || job.signal.aborted) throw cause
    const why = withoutLogins(messageOf(causesOf(cause).at(-1)))
    const message = `Could not download ${url} (${why}). Check the address and the network, and try again.`
    throw new LoomError('download_failed', message, { cause })
  } finally {
    ended.abort()
  }
}
