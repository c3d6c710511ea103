import { randomUUID } from 'node:crypto'
import type { Output, ParsedInput } from '@shared/contract'
import type { DownloadProgress } from '@shared/downloads'
import type { AnyReview } from '@shared/packages'
import { announce, type Job } from '../../downloads/job'
import { LoomError } from '../../errors'
import { stagePackage } from '../../processes/install/stage'
import { Staging } from '../../processes/install/staging'
import { wholeEnvironment } from '../../shell/environment'
import type { Engine } from '../engine'
import { workspaceFilter } from '../folders'
import { type Offer, offerProcess, offerSkills } from './install-offers'

/** A client that goes away discards nothing, and each review holds a copy. */
const MAX_OPEN_REVIEWS = 10

interface OpenReview {
  cancel: AbortController
  progress: DownloadProgress | null
  /** Set while it is being fetched or installed. */
  work?: Promise<unknown>
  staging?: Staging
  /** Set while it can be accepted. */
  accept?: Offer['accept']
}

/** The reviews that this Loom holds, each from its fetching until it is accepted or discarded. */
export class Installer {
  private readonly engine: Engine
  private readonly reviews = new Map<string, OpenReview>()

  constructor(engine: Engine) {
    this.engine = engine
    engine.closing.addEventListener('abort', () => this.dropIdle())
  }

  async review({ id = randomUUID(), ...request }: ParsedInput<'packages.review'>): Promise<AnyReview> {
    if (this.reviews.has(id))
      throw new LoomError('busy', `There is a review "${id}" already. Discard it, or choose another id.`)
    const open: OpenReview = { cancel: new AbortController(), progress: null }
    this.reviews.set(id, open)
    return this.run(id, open, async (job) => {
      const idle = [...this.reviews].filter(([, { work }]) => !work)
      for (const [old] of idle.slice(0, 1 - MAX_OPEN_REVIEWS)) await this.discard(old)
      const staging = (open.staging = await Staging.open(job.home, job.signal))
      const staged = await stagePackage(request, staging, job)
      announce(job, 'Preparing the review')
      const offering = { engine: this.engine, staged, workspace: await workspaceFilter(request.workspace) }
      const { review, accept } = await (staged.skills
        ? offerSkills(offering, staged.skills, job)
        : offerProcess(offering, staging, job))
      job.signal.throwIfAborted()
      open.accept = accept
      return { ...review, id }
    })
  }

  progress(id: string): DownloadProgress | null {
    return this.reviews.get(id)?.progress ?? null
  }

  async install({ id, skills }: ParsedInput<'packages.install'>): Promise<Output<'packages.install'>> {
    const open = this.reviews.get(id)
    if (open?.work) throw new LoomError('busy', 'This package is being fetched or installed. Wait for that.')
    if (!open?.accept)
      throw new LoomError('not_found', `There is no open review "${id}". Review the package again.`)
    const { accept } = open
    return this.run(id, open, async (job) => {
      const describe = await accept(skills, job)
      open.accept = undefined
      return describe()
    })
  }

  async discard(id: string): Promise<void> {
    const open = this.reviews.get(id)
    if (!open) return
    open.cancel.abort()
    // Work that is cancelled drops the review itself, and its failure belongs to its caller.
    await (open.work ? Promise.allSettled([open.work]) : this.drop(id, open))
  }

  /** Afterwards the review is open only if it can still be accepted. */
  private run<Result>(id: string, open: OpenReview, work: (job: Job) => Promise<Result>): Promise<Result> {
    const { home, network, closing } = this.engine
    const signal = AbortSignal.any([closing, open.cancel.signal])
    const report = (progress: DownloadProgress): void => void (open.progress = progress)
    const running = async (): Promise<Result> => {
      try {
        report({ step: 'Starting', done_bytes: 0, total_bytes: null })
        return await work({ home, env: await wholeEnvironment(), fetch: network.fetch, report, signal })
      } catch (cause) {
        if (!signal.aborted) throw cause
        throw new LoomError('blocked', 'Cancelled. Nothing was installed.', { cause })
      } finally {
        if (signal.aborted || !open.accept) await this.drop(id, open)
        open.progress = null
        open.work = undefined
      }
    }
    return (open.work = running())
  }

  private async drop(id: string, { staging }: OpenReview): Promise<void> {
    this.reviews.delete(id)
    await staging?.drop().catch((error: unknown) => this.cannotClear(error))
  }

  private dropIdle(): void {
    try {
      for (const { work, staging } of this.reviews.values()) if (!work) staging?.dropNow()
    } catch (error) {
      this.cannotClear(error)
    }
  }

  /** The next review clears it. */
  private cannotClear(error: unknown): void {
    this.engine.log.error("Cannot clear a package's staged copy", error)
  }
}
