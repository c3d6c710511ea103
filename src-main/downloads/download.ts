import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { mkdir, open, readFile, rm, stat, statfs, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { sizeInWords } from '@shared/words'
import { causesOf, LoomError, messageOf, systemCode } from '../errors'
import { renamePatiently } from '../workspace/atomic-write'
import { unlessCode } from '../workspace/paths'
import { ask, type Server } from './http'

export interface RemoteFile {
  server: Server
  path: string
  /** For messages. */
  name: string
  bytes: number | undefined
  /** Changes when the content does. Without one, nothing is resumed. */
  version: string | undefined
  hash: { algorithm: 'sha1' | 'sha256' | 'sha512'; hex: string } | undefined
}

export type OnBytes = (done: number, phase: 'fetching' | 'checking') => void

export const SILENCE_MS = 60_000
/** For tries in a row that bring nothing. */
const WAITS_MS = [0, 250, 1000]
const SPARE_BYTES = 200 << 20

async function sizeOf(file: string): Promise<number | undefined> {
  return (await unlessCode(stat(file), ['ENOENT', 'ENOTDIR']))?.size
}

/** How much of a download is here. */
export async function arrivedBytes(file: string): Promise<number> {
  return (await sizeOf(file)) ?? (await sizeOf(`${file}.part`)) ?? 0
}

export async function requireSpace(folder: string, bytes: number, name: string): Promise<void> {
  await mkdir(folder, { recursive: true })
  // Some network drives do not tell.
  const disk = await unlessCode(statfs(folder), ['ENOSYS', 'ENOTSUP'])
  const free = disk?.blocks ? disk.bavail * disk.bsize : Infinity
  if (free >= bytes + SPARE_BYTES) return
  throw new LoomError(
    'download_failed',
    `${name} needs ${sizeInWords(bytes + SPARE_BYTES)} of disk space in ${folder}, and ${sizeInWords(free)} is free. Make room, or choose a smaller one.`,
  )
}

/** Goes on from what an earlier try left. The file appears only when it is whole. The caller holds a lock. */
export async function download(
  remote: RemoteFile,
  file: string,
  onBytes: OnBytes,
  signal: AbortSignal,
): Promise<void> {
  const [part, mark] = [`${file}.part`, `${file}.part-of`]
  const version = `${remote.bytes} ${remote.version}`
  const earlier = await unlessCode(readFile(mark, 'utf8'), ['ENOENT'])
  if (remote.version === undefined || earlier !== version) await rm(part, { force: true })
  await requireSpace(dirname(file), (remote.bytes ?? 0) - ((await sizeOf(part)) ?? 0), remote.name)
  await writeFile(mark, version)

  let [furthest, failures] = [0, 0]
  for (;;) {
    try {
      await fetchRest(remote, part, onBytes, signal)
      break
    } catch (error) {
      signal.throwIfAborted()
      const size = (await sizeOf(part)) ?? 0
      if (size > furthest) [furthest, failures] = [size, 0]
      const wait = WAITS_MS[failures++]
      if (error instanceof LoomError || wait === undefined)
        throw downloadError(error, remote, remote.version !== undefined)
      await sleep(wait, undefined, { signal })
    }
  }

  const isSound = await matches(remote, part, onBytes, signal)
  await (isSound ? renamePatiently(part, file) : rm(part))
  await rm(mark)
  if (isSound) return
  throw new LoomError(
    'download_failed',
    `${remote.name} from ${remote.server.url} does not have the expected size and checksum, so Loom deleted it. Try again. If that fails too, something on the way changes it: check the proxy and ${remote.server.variable}.`,
  )
}

export function downloadError(
  error: unknown,
  { name, server }: Pick<RemoteFile, 'name' | 'server'>,
  resumes = true,
): Error {
  if (error instanceof LoomError) return error
  const causes = causesOf(error).map((cause) => messageOf(cause) || systemCode(cause))
  const why = causes.filter((cause) => cause && cause !== 'fetch failed').join(': ')
  const way = systemCode(error) === 'ENOSPC' ? 'Make room on the disk' : 'Check the network'
  return new LoomError(
    'download_failed',
    `Could not download ${name} from ${server.url} (${why}). ${way}, and try again${resumes ? ': Loom goes on from what has arrived' : ''}.`,
    { cause: error },
  )
}

async function fetchRest(
  remote: RemoteFile,
  part: string,
  onBytes: OnBytes,
  stop: AbortSignal,
): Promise<void> {
  const { server, bytes = Infinity } = remote
  const kept = remote.version === undefined ? 0 : ((await sizeOf(part)) ?? 0)
  if (kept >= bytes) return
  onBytes(kept, 'fetching')
  const ended = new AbortController()
  const silence = setTimeout(() => ended.abort(new Error('the server fell silent')), SILENCE_MS)
  try {
    const headers = kept > 0 ? { range: `bytes=${kept}-` } : undefined
    const signal = AbortSignal.any([stop, ended.signal])
    const response = await ask(server, remote.path, { headers, signal })
    const { status } = response
    const isRest = status === 206 && response.headers.get('content-range')?.startsWith(`bytes ${kept}-`)
    if (status === 206 || status === 416 ? !isRest : !response.ok) throw await refusal(status, remote, part)
    refuseWebPage(response)

    let done = isRest ? kept : 0
    const file = await open(part, isRest ? 'a' : 'w')
    try {
      for await (const chunk of response.body as AsyncIterable<Uint8Array>) {
        silence.refresh()
        await file.writeFile(chunk)
        onBytes((done += chunk.length), 'fetching')
        if (done > bytes) return
      }
      silence.refresh()
      await file.sync()
    } finally {
      await file.close()
    }
    if (done < (remote.bytes ?? 0)) throw new Error('the file ended early')
  } finally {
    clearTimeout(silence)
    ended.abort()
  }
}

/** A proxy or a network's login page may answer in the server's place. That must not cost what has arrived. */
export function refuseWebPage({ ok, headers }: Response): void {
  if (ok && headers.get('content-type')?.includes('text/html')) throw new Error('a web page came instead')
}

/** A plain error is worth another try. */
async function refusal(status: number, { name, server }: RemoteFile, part: string): Promise<Error> {
  const isWrongRange = status === 206 || status === 416
  if (isWrongRange) await rm(part, { force: true })
  if (isWrongRange || status === 408 || status === 429 || status >= 500) return new Error(`status ${status}`)
  return new LoomError(
    'download_failed',
    `${server.url} does not give out ${name} (status ${status}). Try again later, or name another server in ${server.variable}.`,
  )
}

async function matches(
  remote: RemoteFile,
  part: string,
  onBytes: OnBytes,
  signal: AbortSignal,
): Promise<boolean> {
  if (remote.bytes !== undefined && remote.bytes !== (await sizeOf(part))) return false
  if (!remote.hash) return true
  const hash = createHash(remote.hash.algorithm)
  let done = 0
  for await (const chunk of createReadStream(part, {
    highWaterMark: 1 << 20,
    signal,
  }) as AsyncIterable<Buffer>) {
    hash.update(chunk)
    onBytes((done += chunk.length), 'checking')
  }
  return hash.digest('hex') === remote.hash.hex
}
