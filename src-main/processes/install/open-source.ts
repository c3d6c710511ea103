import { stat, writeFile } from 'node:fs/promises'
import { homedir, tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import type { ParsedInput } from '@shared/contract'
import type { PackageOrigin } from '@shared/processes'
import { LoomError } from '../../errors'
import type { Job } from '../../runner/job'
import { isInside, resolvePath, unlessCode } from '../../workspace/paths'
import { DEFINITION_FILE } from '../catalog'
import { YAML_ENDING } from '../entries'
import { listArchive } from './archive'
import { choosePackage } from './choose'
import { downloadTo } from './download'
import { type Entry, isDefinition, leadsOutside, refusal } from './entry'
import { entryAt, listFolder } from './folder'
import { fetchCommit } from './git'
import { looksLocal, type Part, partOf, type Remote, readingsOf, remoteOf, withoutLogins } from './source'
import { exists } from './swap'

export type SourceRequest = Omit<ParsedInput<'packages.review'>, 'id'>

export interface OpenedSource {
  origin: PackageOrigin
  /** By their paths from the package's top. */
  entries: Entry[]
}

const FILE_URL = /^file:\/\/\/[^#]*$/i
const NO_PART = { ref: null, subfolder: null, commit: null }

/** Finds the package that the request names. What has to be fetched goes into `scratch`. */
export async function openSource(request: SourceRequest, scratch: string, job: Job): Promise<OpenedSource> {
  const { source, upload, workspace = process.cwd() } = request
  const file = join(scratch, 'file')
  if (upload !== undefined) {
    if (/[^\w+/=\s-]/.test(upload))
      throw refusal('The upload is not in base64. Send the file in that encoding.')
    await writeFile(file, upload, 'base64')
    return openFile(file, source.replace(/^.*[\\/]/, ''), partOf(request), job, 'upload')
  }
  for (const { rest, ...inSource } of readingsOf(source)) {
    const path = await localPath(rest, workspace)
    if (path === undefined) continue
    const part = partOf(request, inSource)
    if (!FILE_URL.test(rest) || !(await exists(join(path, '.git'))))
      return openLocal(path, part, scratch, job)
    const url = new URL(rest).href
    return openRepository({ kind: 'git', url, address: url, ...part }, scratch, job)
  }
  if (looksLocal(source)) {
    const { absolute } = await resolvePath(workspace, withoutLogins(source).replaceAll('\0', ''))
    const message = `There is no file or folder ${absolute}. Check the path. For a repository, give its URL or owner/repo.`
    throw new LoomError('not_found', message)
  }
  const remote = remoteOf(source, request)
  if (remote.kind === 'git') return openRepository(remote, scratch, job)
  await downloadTo(file, remote, job)
  return openFile(file, remote.url, remote, job)
}

async function localPath(source: string, workspace: string): Promise<string | undefined> {
  const isUrl = FILE_URL.test(source) && !/%2f|%(?![\da-f]{2})/i.test(source)
  if (source === '' || source.includes('\0') || (source.includes('://') && !isUrl)) return undefined
  const { absolute } = await resolvePath(workspace, isUrl ? fileURLToPath(source) : source)
  const stats = await unlessCode(stat(absolute), ['ENOENT', 'ENOTDIR', 'ENAMETOOLONG', 'EINVAL'])
  return stats && absolute
}

async function isBare(folder: string): Promise<boolean> {
  return (await exists(join(folder, 'HEAD'))) && exists(join(folder, 'objects'))
}

async function openLocal(path: string, part: Part, scratch: string, job: Job): Promise<OpenedSource> {
  const stats = await stat(path)
  if (!stats.isDirectory()) {
    if (!stats.isFile()) throw refusal(`${path} is neither a file nor a folder. Name a package.`)
    const isPackage = isDefinition(basename(path)) && !isCommonFolder(dirname(path))
    return isPackage ? openLocal(dirname(path), part, scratch, job) : openFile(path, path, part, job)
  }
  if (part.ref !== null || (await isBare(path))) {
    const url = pathToFileURL(path).href
    return openRepository({ kind: 'git', url, address: url, ...part }, scratch, job)
  }
  const { absolute } = await resolvePath(path, `./${part.subfolder ?? ''}`)
  if (!isInside(path, absolute)) throw leadsOutside(part.subfolder ?? '', absolute)
  const isThere = await exists(absolute)
  if (absolute !== path && isThere) {
    const inner = await openLocal(absolute, NO_PART, scratch, job)
    return inner.origin.kind === 'folder'
      ? { ...inner, origin: { ...inner.origin, source: path, ...part } }
      : inner
  }
  const listing = { entries: await listFolder(path, job.signal), label: path }
  return {
    origin: { ...NO_PART, source: path, kind: 'folder' },
    entries: await choosePackage(listing, isThere ? null : part.subfolder),
  }
}

/** A process.yaml that was saved there has nothing to do with the files beside it. */
function isCommonFolder(folder: string): boolean {
  return (
    [homedir(), tmpdir()].includes(folder) || ['Downloads', 'Desktop', 'Documents'].includes(basename(folder))
  )
}

async function openFile(
  file: string,
  source: string,
  { ref, subfolder }: Part,
  job: Job,
  kind?: 'upload',
): Promise<OpenedSource> {
  if (ref !== null) throw refusal(`${source} is not a git repository, so it has no ref. Leave that out.`)
  if (YAML_ENDING.test(source.replace(/\?[^/]*$/, ''))) {
    if (subfolder !== null) throw refusal(`${source} is one file, so it has no subfolder. Leave that out.`)
    const entry = await entryAt(dirname(file), basename(file))
    return {
      origin: { ...NO_PART, source, kind: kind ?? 'file' },
      entries: [{ ...entry, path: DEFINITION_FILE }],
    }
  }
  const listing = { entries: await listArchive(file, source, job.signal), label: source, mayBeWrapped: true }
  return {
    origin: { ...NO_PART, source, kind: kind ?? 'archive', subfolder },
    entries: await choosePackage(listing, subfolder),
  }
}

async function openRepository(remote: Remote, scratch: string, job: Job): Promise<OpenedSource> {
  const { entries, ...commit } = await fetchCommit(remote, scratch, job)
  return {
    origin: { source: remote.url, kind: 'git', ...commit },
    entries: await choosePackage({ entries, label: remote.url }, commit.subfolder),
  }
}
