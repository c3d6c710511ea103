import { existsSync } from 'node:fs'
import { mkdir, rm } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { download, requireSpace } from '../downloads/download'
import { alone, announce, type Job } from '../downloads/job'
import { registries } from '../downloads/registry'
import { LoomError, messageOf } from '../errors'
import { inParallel } from '../in-parallel'
import { renamePatiently } from '../workspace/atomic-write'
import { ModelProcess } from './model-process'
import { bytesOf, isInstalled, neededPackages, type Package, runnerFolder } from './packages'

/** The archives, and what comes out of them. */
const DISK_PER_BYTE = 4
/** llama.cpp's source, which only a build would need. */
const LEFT_OUT = 'package/llama/gitRelease.bundle'

/** Installs the runner unless it is there. It appears all at once, after it has started on this computer. */
export async function installRunner(job: Job): Promise<void> {
  const folder = runnerFolder(job.home)
  const [archives, staging] = [`${folder}.archives`, `${folder}.staging`]
  await alone(job, folder, async () => {
    if (isInstalled(job.home)) return
    const packages = neededPackages()
    await remove(staging)
    await requireSpace(dirname(folder), bytesOf(packages) * DISK_PER_BYTE, 'The runner')
    try {
      await fetchPackages(packages, archives, job)
      announce(job, 'Installing the runner')
      await unpack(packages, archives, staging, job.signal)
      await tryOut(staging, job.signal)
      await remove(folder)
      await renamePatiently(staging, folder)
    } finally {
      await remove(staging)
    }
    await remove(archives)
  })
}

function remove(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 3 })
}

function nameOf({ path }: Package): string {
  return path.replace(/^.*node_modules\//, '')
}

function archiveOf(each: Package, archives: string): string {
  return join(archives, `${nameOf(each).replace('/', '+')}-${each.version}.tgz`)
}

async function fetchPackages(packages: Package[], archives: string, job: Job): Promise<void> {
  const registryOf = await registries(job)
  // One version can be needed in several folders.
  const distinct = new Map(packages.map((each) => [archiveOf(each, archives), each]))
  const total_bytes = bytesOf(packages)
  const arrived = new Map<string, number>()
  function count(file: string, bytes: number): void {
    arrived.set(file, bytes)
    const done_bytes = packages.reduce((sum, each) => sum + (arrived.get(archiveOf(each, archives)) ?? 0), 0)
    job.report({ step: 'Downloading the runner', done_bytes, total_bytes })
  }

  await inParallel(distinct, async ([file, each]) => {
    const { version, integrity, bytes } = each
    if (existsSync(file)) return count(file, bytes)
    const name = nameOf(each)
    const server = registryOf(name)
    const path = `/${name}/-/${name.replace(/^@.*\//, '')}-${version}.tgz`
    const hex = Buffer.from(integrity.replace('sha512-', ''), 'base64').toString('hex')
    await download(
      { server, path, name: `${name} ${version}`, bytes, version: hex, hash: { algorithm: 'sha512', hex } },
      file,
      (done, phase) => count(file, phase === 'fetching' ? done : bytes),
      job.signal,
    )
  })
}

async function unpack(
  packages: Package[],
  archives: string,
  staging: string,
  signal: AbortSignal,
): Promise<void> {
  const { extract } = await import('tar')
  for (const each of packages) {
    signal.throwIfAborted()
    const [file, cwd] = [archiveOf(each, archives), join(staging, each.path)]
    await mkdir(cwd, { recursive: true })
    const options = { strip: 1, strict: true, preserveOwner: false, maxReadSize: 1 << 18 }
    await extract({ file, cwd, ...options, filter: (path) => path !== LEFT_OUT }).catch(
      async (cause: unknown) => {
        await rm(file)
        const message = `Could not unpack ${nameOf(each)} (${messageOf(cause)}). Check the disk, and try again.`
        throw new LoomError('download_failed', message, { cause })
      },
    )
  }
}

/** Better to learn it now than after gigabytes of model. */
async function tryOut(folder: string, signal: AbortSignal): Promise<void> {
  const trial = new ModelProcess(folder)
  try {
    await trial.start(false, signal)
  } catch (cause) {
    signal.throwIfAborted()
    const message = `The runner does not start on this computer (${messageOf(cause)}). Use a model server, such as Ollama or llama.cpp.`
    throw new LoomError('download_failed', message, { cause })
  } finally {
    await trial.end()
  }
}
