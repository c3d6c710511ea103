import { mkdir, readdir, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { announce, type Job } from '../../downloads/job'
import { LoomError } from '../../errors'
import { Pacer } from '../../workspace/pacer'
import { unlessCode } from '../../workspace/paths'
import { type Entry, MAX_LINK_BYTES, quoted, refusal, SOURCE_LIMITS, sourceTooLarge } from './entry'
import { type Git, GitFailure, nameFor, openGit } from './run-git'
import { type Part, partOf, type Remote, withoutLogins } from './source'

const POLL_MS = 200
const STEP = 'Fetching the repository'
const FETCH = ['fetch', '--quiet', '--no-tags', '--no-recurse-submodules']
const COMMIT_ID = /^[\da-f]{4,64}$/i

export interface Commit extends Part {
  commit: string
  entries: Entry[]
}

/** Reads the commit's objects and checks nothing out, so no hook, filter or change of line endings applies. */
export async function fetchCommit(remote: Remote, scratch: string, job: Job): Promise<Commit> {
  announce(job, STEP)
  const folder = join(scratch, 'repository')
  await mkdir(folder)
  const [tooLarge, fetched] = [new AbortController(), new AbortController()]
  const git = await openGit(folder, remote, job.env, AbortSignal.any([job.signal, tooLarge.signal]))
  const watching = watchSize(folder, job, fetched.signal).catch((error: unknown) => {
    if (!fetched.signal.aborted) tooLarge.abort(error)
  })
  try {
    await git(['init', '--quiet', '--bare', '--template='])
    const part = await partIn(git, remote)
    const commit = await fetchRef(git, nameFor(remote), part.ref)
    return { ...part, commit, entries: await entriesOf(git, commit) }
  } catch (error) {
    throw error instanceof GitFailure ? explained(error, remote) : error
  } finally {
    fetched.abort()
    await watching
  }
}

async function watchSize(folder: string, job: Job, signal: AbortSignal): Promise<never> {
  const packs = join(folder, 'objects', 'pack')
  for (;;) {
    await sleep(POLL_MS, undefined, { signal })
    let done_bytes = 0
    for (const name of (await unlessCode(readdir(packs), ['ENOENT'])) ?? [])
      done_bytes += (await unlessCode(stat(join(packs, name)), ['ENOENT', 'EPERM']))?.size ?? 0
    if (done_bytes > SOURCE_LIMITS.bytes) throw sourceTooLarge()
    job.report({ step: STEP, done_bytes, total_bytes: null })
  }
}

async function textOf(output: Promise<Buffer[]>): Promise<string> {
  return Buffer.concat(await output).toString()
}

/** A branch's name may have slashes too. */
async function partIn(git: Git, remote: Remote): Promise<Part> {
  const { tree, ref, subfolder } = remote
  if (tree === undefined) return { ref, subfolder }
  const refs = (await textOf(git(['ls-remote', '--heads', '--tags', '--', nameFor(remote)])))
    .split('\n')
    .map((line) => line.replace(/^\S+\trefs\/\w+\//, ''))
    .filter((name) => `${tree}/`.startsWith(`${name}/`))
  const found = refs.sort().at(-1) ?? tree.replace(/\/.*/, '')
  const path = tree.slice(found.length + 1).replace(/(^|\/)process\.ya?ml$/, '')
  return partOf({ ref, subfolder }, { ref: found, subfolder: path })
}

async function fetchRef(git: Git, url: string, ref: string | null): Promise<string> {
  const commitOf = async (name: string): Promise<string> =>
    (await textOf(git(['rev-parse', '--verify', `${name}^{commit}`]))).trim()
  const wanted = ['--', url, ref ?? 'HEAD']
  try {
    await git([...FETCH, '--depth=1', ...wanted])
  } catch (error) {
    if (!(error instanceof GitFailure)) throw error
    // No server looks up a shortened id, and not each gives out a commit by its whole one.
    if (
      ref !== null &&
      COMMIT_ID.test(ref) &&
      /remote ref|not our ref|unadvertised|shallow/.test(error.message)
    ) {
      await git([...FETCH, '--', url, '+refs/heads/*:refs/heads/*', '+refs/tags/*:refs/tags/*'])
      return commitOf(ref)
    }
    if (!/does not support shallow/.test(error.message)) throw error
    await git([...FETCH, ...wanted])
  }
  return commitOf('FETCH_HEAD')
}

async function entriesOf(git: Git, commit: string): Promise<Entry[]> {
  const listed = await textOf(git(['ls-tree', '-r', '-l', '-z', commit]))
  const lines = listed.split('\0', SOURCE_LIMITS.entries + 2).slice(0, -1)
  if (lines.length > SOURCE_LIMITS.entries) throw sourceTooLarge()
  const blobs = blobReader(git)
  const pacer = new Pacer()
  const entries: Entry[] = []
  const links: { path: string; id: string; bytes: number }[] = []
  for (const line of lines) {
    if (pacer.due) await pacer.rest()
    const [, mode, id = '', size, path = ''] = /^(\d+) \w+ (\w+) +(\S+)\t(.*)$/s.exec(line) ?? []
    const bytes = Number(size)
    if (mode === '160000') entries.push({ path, kind: 'submodule' })
    else if (mode !== '120000')
      entries.push({ path, kind: 'file', bytes, executable: mode === '100755', read: () => blobs(id, bytes) })
    else if (bytes > MAX_LINK_BYTES) entries.push({ path, kind: 'special' })
    else links.push({ path, id, bytes })
  }
  const linked = links.map(async ({ path, id, bytes }): Promise<Entry> => {
    return { path, kind: 'link', target: (await blobs(id, bytes)).toString() }
  })
  return [...entries, ...(await Promise.all(linked))]
}

/** All that is asked for at once is read by one git. */
function blobReader(git: Git): (id: string, bytes: number) => Promise<Buffer> {
  let batch: { ids: string[]; end: number; output: Promise<Buffer> } | undefined
  async function run(ids: string[]): Promise<Buffer> {
    await Promise.resolve()
    batch = undefined
    return Buffer.concat(await git(['cat-file', '--batch'], ids.join('\n')))
  }
  return async (id, bytes) => {
    const ids = batch?.ids ?? []
    batch ??= { ids, end: 0, output: run(ids) }
    ids.push(id)
    const start = batch.end + `${id} blob ${bytes}\n`.length
    batch.end = start + bytes + 1
    return (await batch.output).subarray(start, start + bytes)
  }
}

function explained({ message }: GitFailure, { url, address, ref, tree }: Remote): LoomError {
  if (/couldn't find remote ref|Needed a single revision|not our ref/.test(message)) {
    const asked = ref ?? tree
    return refusal(
      asked === undefined
        ? `${url} has no default branch, or no commit yet. Name a branch or a tag as the ref.`
        : `${url} has no branch, tag or commit ${quoted(asked)}. Check the ref.`,
    )
  }
  const said = withoutLogins(message.replaceAll(address, url))
    .replace(/^(fatal|error|remote): /gm, '')
    .replace(/Please make sure[^]*/, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
  const way = /could not read (Username|Password)|Authentication|Permission denied|Host key/.test(message)
    ? 'It does not exist, or needs a login, and Loom asks for none. Check the address, and that "git clone" reaches it without a question.'
    : 'Check the address and the network, and try again.'
  return new LoomError('download_failed', `Git could not fetch ${url} (${said}). ${way}`)
}
