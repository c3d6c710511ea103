import { stat, writeFile } from 'node:fs/promises'
import { homedir, tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import type { ParsedInput } from '@shared/contract'
import type { PackageOrigin } from '@shared/processes'
import { SKILL_FILE } from '@shared/skills'
import type { Job } from '../../downloads/job'
import { LoomError } from '../../errors'
import { exists } from '../../locks/package-swap'
import { isSkillFile } from '../../skills/skill'
import { isInside, resolvePath, unlessCode } from '../../workspace/paths'
import { DEFINITION_FILE } from '../catalog'
import { YAML_ENDING } from '../entries'
import { listArchive } from './archive'
import { choosePackage, type Content } from './choose'
import { downloadTo } from './download'
import { isManifest, leadsOutside, refusal } from './entry'
import { entryAt, listFolder, MAX_LISTED } from './folder'
import { fetchCommit } from './git'
import { looksLocal, type Part, partOf, type Remote, readingsOf, remoteOf, withoutLogins } from './source'

export type SourceRequest = Omit<ParsedInput<'packages.review'>, 'id'>

export type OpenedSource = Content & { origin: PackageOrigin }

interface Opening extends Job {
  /** For what has to be fetched. */
  scratch: string
  wantsSkills: boolean
}

const FILE_URL = /^file:\/\/\/[^#]*$/i
const MARKDOWN_ENDING = /\.md$/i
const NO_PART = { ref: null, subfolder: null, commit: null }

/** Finds the package that the request names. What has to be fetched goes into `scratch`. */
export async function openSource(request: SourceRequest, scratch: string, given: Job): Promise<OpenedSource> {
  const { source, upload, workspace = process.cwd() } = request
  const job = { ...given, scratch, wantsSkills: request.skills !== undefined }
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
    if (!FILE_URL.test(rest) || !(await exists(join(path, '.git')))) return openLocal(path, part, job)
    const url = new URL(rest).href
    return openRepository({ kind: 'git', url, address: url, ...part }, job)
  }
  if (looksLocal(source)) {
    const { absolute } = await resolvePath(workspace, withoutLogins(source).replaceAll('\0', ''))
    const message = `There is no file or folder ${absolute}. Check the path. For a repository, give its URL or owner/repo.`
    throw new LoomError('not_found', message)
  }
  const remote = remoteOf(source, request)
  if (remote.kind === 'git') return openRepository(remote, job)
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

async function openLocal(path: string, part: Part, job: Opening): Promise<OpenedSource> {
  const stats = await stat(path)
  if (!stats.isDirectory()) {
    if (!stats.isFile()) throw refusal(`${path} is neither a file nor a folder. Name a package.`)
    if (!isManifest(basename(path)) || isCommonFolder(dirname(path))) return openFile(path, path, part, job)
    const wantsSkills = job.wantsSkills || isSkillFile(basename(path))
    return openLocal(dirname(path), part, { ...job, wantsSkills })
  }
  if (part.ref !== null || (await isBare(path))) {
    const url = pathToFileURL(path).href
    return openRepository({ kind: 'git', url, address: url, ...part }, job)
  }
  const { absolute } = await resolvePath(path, `./${part.subfolder ?? ''}`)
  if (!isInside(path, absolute)) throw leadsOutside(part.subfolder ?? '', absolute)
  const isThere = await exists(absolute)
  if (absolute !== path && isThere) {
    const inner = await openLocal(absolute, NO_PART, job)
    return inner.origin.kind === 'folder'
      ? { ...inner, origin: { ...inner.origin, source: path, ...part } }
      : inner
  }
  const entries = await listFolder(path, job.signal)
  const listing = {
    entries,
    isCut: entries.length > MAX_LISTED,
    label: path,
    listBelow: (folder: string) => listFolder(join(path, folder), job.signal),
  }
  return {
    origin: { ...NO_PART, source: path, kind: 'folder' },
    ...(await choosePackage(listing, isThere ? null : part.subfolder, job.wantsSkills)),
  }
}

/** A process.yaml or a SKILL.md that was saved there has nothing to do with the files beside it. */
function isCommonFolder(folder: string): boolean {
  return (
    [homedir(), tmpdir()].includes(folder) || ['Downloads', 'Desktop', 'Documents'].includes(basename(folder))
  )
}

async function openFile(
  file: string,
  source: string,
  { ref, subfolder }: Part,
  job: Opening,
  kind?: 'upload',
): Promise<OpenedSource> {
  if (ref !== null) throw refusal(`${source} is not a git repository, so it has no ref. Leave that out.`)
  const name = source.replace(/\?[^/]*$/, '')
  if (YAML_ENDING.test(name) || MARKDOWN_ENDING.test(name)) {
    if (subfolder !== null) throw refusal(`${source} is one file, so it has no subfolder. Leave that out.`)
    const entry = await entryAt(dirname(file), basename(file))
    const origin: PackageOrigin = { ...NO_PART, source, kind: kind ?? 'file' }
    return YAML_ENDING.test(name)
      ? { origin, entries: [{ ...entry, path: DEFINITION_FILE }] }
      : { origin, skills: [{ path: '', entries: [{ ...entry, path: SKILL_FILE }] }], notes: [] }
  }
  const listing = { entries: await listArchive(file, source, job.signal), label: source, mayBeWrapped: true }
  return {
    origin: { ...NO_PART, source, kind: kind ?? 'archive', subfolder },
    ...(await choosePackage(listing, subfolder, job.wantsSkills)),
  }
}

async function openRepository(remote: Remote, job: Opening): Promise<OpenedSource> {
  const { entries, ...commit } = await fetchCommit(remote, job.scratch, job)
  return {
    origin: { source: remote.url, kind: 'git', ...commit },
    ...(await choosePackage({ entries, label: remote.url }, commit.subfolder, job.wantsSkills)),
  }
}
