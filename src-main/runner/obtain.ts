import { existsSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { download, type RemoteFile } from '../downloads/download'
import { alone, announce, type Job } from '../downloads/job'
import { LoomError } from '../errors'
import { readHeader } from './gguf'
import { findOnHub, openHub } from './hub'
import { installRunner } from './install'
import type { Source } from './source'

/** Makes a model ready to run. A wrong name or file shows before anything is fetched. */
export async function obtainModel({ file, hub }: Source, job: Job): Promise<void> {
  if (!hub) {
    await readHeader(file)
    return installRunner(job)
  }
  await alone(job, file, async () => {
    if (existsSync(file)) {
      await installRunner(job)
    } else {
      announce(job, 'Finding the model')
      const remote = await findOnHub(openHub(job.env, job.fetch), hub, job.signal)
      await installRunner(job)
      await fetchModel(remote, file, job)
    }
    await readHeader(file, hub.path).catch(async (error: unknown) => {
      // Loom's own copy would stand in the way of the next try. One that merely cannot be read stays.
      if (error instanceof LoomError && error.cause === undefined) await rm(file)
      throw error
    })
  })
}

function fetchModel(remote: RemoteFile, file: string, { report, signal }: Job): Promise<void> {
  const steps = { fetching: 'Downloading the model', checking: 'Checking the download' }
  const total_bytes = remote.bytes ?? null
  return download(
    remote,
    file,
    (done_bytes, phase) => report({ step: steps[phase], done_bytes, total_bytes }),
    signal,
  )
}
