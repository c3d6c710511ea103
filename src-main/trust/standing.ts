import type { Trust } from '@shared/permissions'
import type { FileHash } from '../store/trust'
import type { Offer } from './offer'

/**
 * Stored beside the files of a folder whose review said that its servers run. The reviews of earlier releases said
 * that they do not. No path from a workspace starts with a slash.
 */
const SERVERS_SEEN = '/mcp-servers'

export interface Standing {
  state: Trust['state']
  /** It is trusted but for its servers, as it was accepted before Loom ran any. */
  serversWait: boolean
  /** Of the files that were accepted, by path. */
  hashes: Map<string, string>
}

/** What to store when the user accepts. */
export function recordOf({ files, servers }: Offer): FileHash[] {
  const hashes = files.map(({ path, hash }): FileHash => [path, hash])
  return servers.length > 0 ? [...hashes, [SERVERS_SEEN, '']] : hashes
}

export function standingOf({ files, servers, problem }: Offer, accepted: FileHash[] | undefined): Standing {
  const hashes = new Map(accepted)
  const serversSeen = hashes.delete(SERVERS_SEEN)
  if (files.length === 0 && problem === undefined) return { state: 'empty', serversWait: false, hashes }
  if (!accepted) return { state: 'untrusted', serversWait: false, hashes }
  const due = serversSeen ? files : files.filter(({ ofServer }) => !ofServer)
  const same =
    problem === undefined &&
    hashes.size === due.length &&
    due.every(({ path, hash }) => hashes.get(path) === hash)
  return {
    state: same ? 'trusted' : 'changed',
    serversWait: same && !serversSeen && servers.length > 0,
    hashes,
  }
}
