import { basename } from 'node:path'
import { downloadError, refuseWebPage, type RemoteFile, SILENCE_MS } from '../downloads/download'
import { ask, type Server, serverAt } from '../downloads/http'
import { LoomError } from '../errors'
import { rememberKey } from '../known-keys'
import { withTimeLimit } from '../time-limit'
import type { HubFile } from './source'

export function openHub(env: NodeJS.ProcessEnv, fetcher: typeof fetch): Server {
  const token = env.HF_TOKEN?.trim() || undefined
  rememberKey(token)
  // The refusal of such a header would quote it.
  if (token && !/^[!-~]+$/.test(token)) {
    throw new LoomError(
      'bad_config',
      'HF_TOKEN has a space or another character that no token has. Copy it again.',
    )
  }
  return serverAt(env.HF_ENDPOINT?.trim() || 'https://huggingface.co', 'HF_ENDPOINT', fetcher, token)
}

/** Asks the hub for a file's size and checksum, and whether the user may have it. */
export async function findOnHub(server: Server, file: HubFile, stop: AbortSignal): Promise<RemoteFile> {
  const name = basename(file.path)
  const path = `/${file.repo}/resolve/${file.revision}/${file.path.split('/').map(encodeURIComponent).join('/')}`
  let response: Response
  try {
    response = await ask(server, path, {
      method: 'HEAD',
      signal: withTimeLimit(stop, SILENCE_MS),
      // The hub describes a large file in its redirect to the storage.
      isEnough: ({ headers }) => headers.has('x-linked-size'),
    })
    refuseWebPage(response)
  } catch (error) {
    throw downloadError(error, { name, server })
  }
  if (response.status >= 400) throw new LoomError('download_failed', whyRefused(response, file, server))

  const { headers } = response
  const version = (headers.get('x-linked-etag') ?? headers.get('etag'))?.replace(/^W\/|"/g, '')
  // The storage's own tag looks like a SHA-256 too, and is none.
  const isHubsWord = headers.has('x-linked-etag') || headers.has('x-repo-commit')
  const hex = isHubsWord ? version?.match(/^[\da-f]{64}$/)?.[0] : undefined
  const bytes = Number(headers.get('x-linked-size') ?? headers.get('content-length')) || undefined
  return { server, path, name, bytes, version, hash: hex ? { algorithm: 'sha256', hex } : undefined }
}

function whyRefused(
  { status, headers }: Response,
  { repo, revision, path }: HubFile,
  server: Server,
): string {
  const code = headers.get('x-error-code')
  const page = `${server.url}/${repo}`
  const token = server.authorization
    ? 'check that HF_TOKEN holds a valid token of your account'
    : 'set HF_TOKEN to a token of your account'
  if (code === 'GatedRepo') return `${repo} is gated. Accept its terms at ${page}, and ${token}.`
  if (code === 'RevisionNotFound') return `${repo} has no revision "${revision}". See ${page}.`
  if (status === 404 && code !== 'RepoNotFound') {
    return `${repo} has no file ${path}. See its files at ${page}/tree/${revision}; capitals count.`
  }
  if ([401, 403, 404].includes(status)) {
    return `${page} does not exist, or is closed to you (status ${status}). Check its name. If it is private or gated, ${token}.`
  }
  return `${server.url} answered with status ${status}. Try again later.`
}
