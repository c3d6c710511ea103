import { randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { cp, rm, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { sizeInWords } from '@shared/words'
import { download } from '../../downloads/download'
import type { Server } from '../../downloads/http'
import { announce, type Job } from '../../downloads/job'
import { registries } from '../../downloads/registry'
import { LoomError, messageOf } from '../../errors'
import { inParallel } from '../../in-parallel'
import { bundles, type Need, needsOf, type Pin, readManifest, readPins } from './manifest'
import {
  archiveAt,
  fetchReleases,
  fits,
  hashOf,
  pickRelease,
  type Release,
  type Releases,
  runsHere,
} from './releases'
import { type Source, sourceOf } from './source'
import { LIMITS, Room, tooMuch, unpack } from './unpack'

const INSTALL_SCRIPTS = ['preinstall', 'install', 'postinstall']
/** Deeper than this, two packages ask for other versions of each other without end. */
const MAX_DEPTH = 20

/** A package in its place. The one at the top is Loom's package itself. */
interface Node {
  /** From the top, with `/`, as in a lockfile. */
  path: string
  parent?: Node
  /** Those in its own node_modules. */
  children: Map<string, Placed>
  needs: Need[]
  /** Where its package.json lay in the review. */
  reviewedAt?: string
}

interface Placed extends Node {
  need: Need
  source: Source
  release?: Release
}

/**
 * Fills the folder's node_modules from its package.json, and gives warnings. It needs neither Node nor npm on the
 * system, and has no way to run a script.
 */
export async function installDependencies(folder: string, job: Job): Promise<string[]> {
  const needs = needsOf(await readManifest(folder))
  if (needs.length === 0) return []
  const pins = await readPins(folder)
  const tree = new Tree(folder, job, pins ?? [], await registries(job))
  if (!pins)
    tree.warnings.push(
      'Its package-lock.json is broken or from before npm 7, so the newest versions that fit were taken.',
    )
  await tree.grow({ path: '', children: new Map(), needs, reviewedAt: folder })
  return tree.warnings.sort()
}

class Tree {
  readonly warnings: string[] = []
  private readonly folder: string
  private readonly job: Job
  private readonly pins: readonly Pin[]
  private readonly registryOf: (name: string) => Server
  private readonly releases = new Map<string, Promise<Releases>>()
  private readonly room = new Room()
  private count = 0

  constructor(folder: string, job: Job, pins: readonly Pin[], registryOf: (name: string) => Server) {
    this.folder = folder
    this.job = job
    this.pins = pins
    this.registryOf = registryOf
  }

  /** Level by level, so that no package is placed between another and what that has already found. */
  async grow(top: Node): Promise<void> {
    announce(this.job, 'Looking up dependencies')
    for (let level = [top]; level.length > 0;) {
      const wanted = level.flatMap((node) => node.needs.map((need) => ({ node, need })))
      // Only to have the answers at hand. A failure comes again below, in a fixed order.
      await inParallel(wanted, async ({ node, need }) => {
        await Promise.allSettled([this.sourceFor(node, need).then((source) => this.lookUp(source))])
      })
      const placed: Placed[] = []
      for (const { node, need } of wanted)
        await this.unlessOptional(need, async () => placed.push(...(await this.place(top, node, need))))
      await inParallel(placed, (node) => this.unlessOptional(node.need, () => this.fillOrDrop(node)))
      level = placed
    }
  }

  /** At the top where nothing of its name is in the way, and else below the package that needs it. */
  private async place(top: Node, node: Node, need: Need): Promise<Placed[]> {
    const source = await this.sourceFor(node, need)
    const above = lineOf(node)
    const found = above.flatMap(({ children }) => children.get(need.name) ?? [])[0]
    if (found && (need.kind === 'peer' || serves(found, source))) return share(found, need)
    const parent = found ? node : top
    const path = `${parent.path && `${parent.path}/`}node_modules/${need.name}`
    const releases = await this.lookUp(source)
    const pins = this.pins
      .filter((pin) => `/${pin.path}`.endsWith(`/node_modules/${need.name}`))
      .sort((a, b) => Number(b.path === path) - Number(a.path === path))
    const release = releases && source.type === 'registry' ? pickRelease(releases, source, pins) : undefined
    if (release && found?.release?.dist.tarball === release.dist.tarball) return share(found, need)
    if (release && !runsHere(release)) {
      if (need.kind === 'optional') return []
      throw new LoomError(
        'invalid_input',
        `The dependency "${need.name}" is not made for this system, so the package cannot be used here.`,
      )
    }
    if (++this.count > LIMITS.packages) throw tooMuch(`${LIMITS.packages.toLocaleString('en-US')} packages`)
    if (above.length > MAX_DEPTH) throw tooMuch(`${MAX_DEPTH} levels`)
    const placed = { path, parent, children: new Map(), needs: [], need, source, release }
    parent.children.set(need.name, placed)
    return [placed]
  }

  private async fillOrDrop(node: Placed): Promise<void> {
    try {
      await this.fill(node)
    } catch (error) {
      node.parent?.children.delete(node.need.name)
      await rm(join(this.folder, node.path), { recursive: true, force: true, maxRetries: 3 })
      throw error
    }
  }

  private async fill(node: Placed): Promise<void> {
    const { source, need } = node
    const name = `"${need.name}"`
    const folder = join(this.folder, node.path)
    announce(this.job, `Installing ${need.name}`)
    if (source.type === 'folder') await this.copy(source.path, folder)
    else if (source.type === 'archive')
      await unpack({ file: source.path, name }, folder, this.room, this.job.signal)
    else await this.fetch(node, folder)

    const manifest = await readManifest(folder, `The dependency ${name}`)
    node.needs = needsOf(manifest).filter((each) => source.type === 'folder' || !bundles(manifest, each.name))
    if (source.type === 'folder') node.reviewedAt = source.path
    if (INSTALL_SCRIPTS.some((script) => manifest.scripts[script]) || existsSync(join(folder, 'binding.gyp')))
      this.warnings.push(
        `The dependency ${name} has an install script, which Loom does not run. If a tool fails to load it, that may be why.`,
      )
  }

  private async fetch({ source, need, release, path }: Placed, folder: string): Promise<void> {
    const { signal } = this.job
    const name = `"${need.name}"${release ? ` ${release.version}` : ''}`
    const address = release?.dist.tarball ?? need.range
    const registry = this.registryOf(source.type === 'registry' ? source.name : need.name)
    const hash = hashOf(release?.dist ?? this.pins.find((pin) => pin.path === path) ?? {})
    const remote = { ...archiveAt(address, registry), name: `the dependency ${name}`, hash }
    const file = join(this.folder, 'node_modules', `.${randomUUID()}.tgz`)
    const onBytes = (done: number): void => {
      if (done > LIMITS.bytes) throw tooMuch(sizeInWords(LIMITS.bytes))
    }
    try {
      await download({ ...remote, bytes: undefined, version: undefined }, file, onBytes, signal)
      await unpack({ file, name }, folder, this.room, signal)
    } finally {
      for (const ending of ['', '.part', '.part-of']) await rm(file + ending, { force: true })
    }
  }

  private copy(from: string, to: string): Promise<void> {
    const filter = async (path: string): Promise<boolean> => {
      this.job.signal.throwIfAborted()
      this.room.take((await stat(path)).size)
      return true
    }
    return cp(from, to, { recursive: true, dereference: true, filter })
  }

  private sourceFor({ reviewedAt: base }: Node, need: Need): Promise<Source> {
    return sourceOf(need, base === undefined ? undefined : { root: this.folder, base })
  }

  private async lookUp(source: Source): Promise<Releases | undefined> {
    if (source.type !== 'registry') return undefined
    const { name } = source
    if (!this.releases.has(name))
      this.releases.set(name, fetchReleases(this.registryOf(name), name, this.job.signal))
    return this.releases.get(name)
  }

  private async unlessOptional(need: Need, work: () => Promise<unknown>): Promise<void> {
    try {
      await work()
    } catch (error) {
      this.job.signal.throwIfAborted()
      if (need.kind !== 'optional') throw error
      this.warnings.push(`An optional dependency was left out. ${messageOf(error)}`)
    }
  }
}

/** The places in which Node looks for what this package imports, the nearest first. */
function lineOf(node: Node): Node[] {
  return node.parent ? [node, ...lineOf(node.parent)] : [node]
}

/** Nothing new is placed, but what one package requires is no longer optional. */
function share(found: Placed, { kind }: Need): [] {
  if (kind !== 'optional') found.need = { ...found.need, kind }
  return []
}

function serves({ source: has, release }: Placed, wants: Source): boolean {
  if (has.type !== 'registry' || wants.type !== 'registry')
    return JSON.stringify(has) === JSON.stringify(wants)
  return has.name === wants.name && fits(release?.version ?? '', wants.range)
}
