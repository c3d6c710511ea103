import maxSatisfying from 'semver/ranges/max-satisfying.js'
import satisfies from 'semver/functions/satisfies.js'
import { z } from 'zod'
import { downloadError, refuseWebPage, type RemoteFile, SILENCE_MS } from '../../downloads/download'
import { ask, type Server, serverAt } from '../../downloads/http'
import { PUBLIC_REGISTRY } from '../../downloads/registry'
import { LoomError } from '../../errors'
import { withTimeLimit } from '../../time-limit'
import type { Pin } from './manifest'
import type { Dependency } from './source'

const LOOSELY = { loose: true }
const Systems = z.union([z.string().transform((one) => [one]), z.array(z.string())]).catch([])

const Release = z.object({
  version: z.string(),
  os: Systems,
  cpu: Systems,
  dist: z.object({ tarball: z.url(), integrity: z.string().optional(), shasum: z.string().optional() }),
})
export type Release = z.infer<typeof Release>

/** A package may have thousands of versions, so only the chosen one is parsed. */
const Releases = z.object({
  'dist-tags': z.record(z.string(), z.string()).catch({}),
  versions: z.record(z.string(), z.unknown()).catch({}),
})
export type Releases = z.infer<typeof Releases>

export async function fetchReleases(server: Server, name: string, stop: AbortSignal): Promise<Releases> {
  try {
    const response = await ask(server, `/${name.replace('/', '%2f')}`, {
      headers: { accept: 'application/vnd.npm.install-v1+json; q=1.0, application/json; q=0.8' },
      signal: withTimeLimit(stop, SILENCE_MS),
    })
    refuseWebPage(response)
    if (response.ok) return Releases.parse(await response.json())
    await response.body?.cancel()
    if (![401, 403, 404].includes(response.status)) throw new Error(`status ${response.status}`)
    throw new LoomError(
      'download_failed',
      `${server.url} does not give out the dependency "${name}" (status ${response.status}). Check its name in package.json. For a private one, put its registry and token in your .npmrc.`,
    )
  } catch (error) {
    stop.throwIfAborted()
    throw downloadError(error, { name: `the dependency "${name}"`, server }, false)
  }
}

export function fits(version: string, range: string): boolean {
  return satisfies(version, range, LOOSELY)
}

/** As npm chooses: a pinned version that fits, else the latest if that fits, else the highest that does. */
export function pickRelease(releases: Releases, { name, range }: Dependency, pins: readonly Pin[]): Release {
  const { versions, 'dist-tags': tags } = releases
  const tagged = Object.hasOwn(tags, range) ? tags[range] : undefined
  const pin = pins.find(({ version }) => tagged !== undefined || fits(version, range))
  const latest = tags.latest && (range === '*' || fits(tags.latest, range)) ? tags.latest : undefined
  const version = pin?.version ?? tagged ?? latest ?? maxSatisfying(Object.keys(versions), range, LOOSELY)
  const release = Release.safeParse(versions[version ?? '']).data
  if (release)
    return pin?.integrity ? { ...release, dist: { ...release.dist, integrity: pin.integrity } } : release
  const wanted = pin ? `${pin.version}, which package-lock.json names` : `that fits ${range}`
  const newest = tags.latest ? ` The latest is ${tags.latest}.` : ''
  throw new LoomError(
    'download_failed',
    `The dependency "${name}" has no version ${wanted}.${newest} Correct that in the package.`,
  )
}

export function runsHere({ os, cpu }: Release): boolean {
  const allows = (list: string[], own: string): boolean =>
    !list.includes(`!${own}`) &&
    (list.includes(own) || list.includes('any') || list.every((each) => each.startsWith('!')))
  return allows(os, process.platform) && allows(cpu, process.arch)
}

/** A mirror may leave the public registry's addresses in place. The login goes to the registry alone. */
export function archiveAt(address: string, registry: Server): Pick<RemoteFile, 'server' | 'path'> {
  const { origin, pathname, search } = new URL(address)
  const path = pathname + search
  if (origin === PUBLIC_REGISTRY) return { server: registry, path }
  const isOwn = origin === new URL(registry.url).origin
  return {
    server: isOwn ? { ...registry, url: origin } : serverAt(origin, registry.variable, registry.fetch),
    path,
  }
}

export function hashOf({ integrity = '', shasum }: Partial<Release['dist']>): RemoteFile['hash'] {
  for (const algorithm of ['sha512', 'sha256', 'sha1'] as const) {
    const digest = new RegExp(`${algorithm}-([\\w+/=]+)`).exec(integrity)?.[1]
    if (digest) return { algorithm, hex: Buffer.from(digest, 'base64').toString('hex') }
  }
  return shasum ? { algorithm: 'sha1', hex: shasum } : undefined
}
