import { mkdir, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { PackageOrigin } from '@shared/processes'
import { announce, type Job } from '../../downloads/job'
import { LoomError, messageOf, systemCode } from '../../errors'
import { inParallel } from '../../in-parallel'
import { withTimeLimit } from '../../time-limit'
import { quoted, refusal } from './entry'
import { type FileEntry, type Layout, layoutOf } from './layout'
import { openSource, type SourceRequest } from './open-source'
import { type ChosenSkill, layOutSkills } from './skill-layout'
import type { Staging } from './staging'

const LIMIT_MINUTES = 5
/** Files that are read together, which for a repository takes one run of git. */
const BATCH = 250
const LFS_POINTER = Buffer.from('version https://git-lfs.github.com/spec/')

/** Loom's own copy of a package. */
export interface StagedPackage {
  folder: string
  origin: PackageOrigin
  files: Pick<FileEntry, 'path' | 'bytes'>[]
  notes: string[]
  /** Where it is no process. Each has a folder of its name in the copy. */
  skills?: ChosenSkill[]
}

export async function stagePackage(
  request: SourceRequest,
  staging: Staging,
  given: Job,
): Promise<StagedPackage> {
  const job = { ...given, signal: withTimeLimit(given.signal, LIMIT_MINUTES * 60_000) }
  const [scratch, folder] = [join(staging.folder, 'scratch'), join(staging.folder, 'package')]
  try {
    await mkdir(scratch)
    announce(job, 'Reading the package')
    const opened = await openSource(request, scratch, job)
    const { origin } = opened
    const { folders, files, notes, skills }: Layout & Pick<StagedPackage, 'skills'> =
      'skills' in opened
        ? await layOutSkills(opened.skills, origin, request.skills)
        : layoutOf(opened.entries)
    if ('skills' in opened) notes.push(...opened.notes)
    for (const path of ['', ...folders]) await mkdir(join(folder, path))
    notes.push(...(await writeFiles(files, folder, job)))
    await rm(scratch, { recursive: true, maxRetries: 3 })
    const written = files.map(({ path, bytes }) => ({ path, bytes }))
    return { folder, origin, notes, skills, files: written.sort((a, b) => (a.path < b.path ? -1 : 1)) }
  } catch (cause) {
    given.signal.throwIfAborted()
    if (job.signal.aborted) {
      const message = `The package did not arrive within ${LIMIT_MINUTES} minutes. Check the network, or download it yourself and install that copy.`
      throw new LoomError('download_failed', message, { cause })
    }
    if (cause instanceof LoomError || systemCode(cause) === undefined) throw cause
    const message = `Loom cannot copy the package: ${messageOf(cause)}. Check its permissions and the disk, and try again.`
    throw new LoomError('storage', message, { cause })
  }
}

/** Gives notes. */
async function writeFiles(files: FileEntry[], folder: string, job: Job): Promise<string[]> {
  const notes: string[] = []
  const total_bytes = files.reduce((sum, { bytes }) => sum + bytes, 0)
  let done_bytes = 0
  for (let start = 0; start < files.length; start += BATCH) {
    const batch = files
      .slice(start, start + BATCH)
      .map(async (file) => ({ ...file, content: await file.read() }))
    await inParallel(await Promise.all(batch), async ({ path, bytes, executable, content }) => {
      job.signal.throwIfAborted()
      if (content.length !== bytes) throw refusal(`${quoted(path)} changed while Loom read it. Try again.`)
      if (content.subarray(0, LFS_POINTER.length).equals(LFS_POINTER))
        notes.push(
          `${quoted(path)} only points into Git LFS. For the file itself, clone the repository and install that folder.`,
        )
      await writeFile(join(folder, path), content, { flag: 'wx', mode: executable ? 0o755 : 0o644 })
      job.report({ step: 'Copying the package', done_bytes: (done_bytes += bytes), total_bytes })
    })
  }
  return notes
}
