import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Input, Output } from '@shared/contract'
import type { PackageReview } from '@shared/packages'
import { LoomError, toLoomError } from '../errors'
import type { Service } from '../service/service'
import { confirm, personIsThere } from './confirm'
import { EXIT } from './exit-codes'
import { describeReview } from './package-text'
import { printJson, printLines, warn } from './print'
import { existingPath } from './process-ref'
import { inFolder } from './processes'
import { clearProgress, POLL_MS, progressPrinter } from './progress-line'
import { revealed } from './terminal-text'
import { whenAborted } from './with-service'
import type { ListOptions } from './with-session'

export interface InstallOptions extends ListOptions {
  yes?: boolean
  ref?: string
  subfolder?: string
}

const NEEDS_YES = 'Nothing was installed, since nobody can be asked here. To accept this review, add --yes.'

export function install(given: string, options: InstallOptions): Promise<number> {
  const { ref, subfolder } = options
  return inFolder(options, async (service, workspace, interrupted) => {
    const source = (await existingPath(given, workspace)) ?? given
    return new Installation(service, options, interrupted).run({ source, ref, subfolder, workspace })
  })
}

export function update(name: string, options: InstallOptions): Promise<number> {
  return inFolder(options, async (service, workspace, interrupted) => {
    // Without the workspace, whose own process of that name would hide the installed one.
    const { installed } = await service.call('processes.get', { name })
    if (installed === null || installed.kind === 'upload') {
      const why = installed ? 'was uploaded from a browser' : 'was not installed by Loom'
      throw new LoomError(
        'invalid_input',
        `${name} ${why}, so it has no source to update from. Use "loom install SOURCE".`,
      )
    }
    const { source, ref, subfolder } = installed
    const request = {
      source,
      ref: options.ref ?? ref ?? undefined,
      subfolder: subfolder ?? undefined,
      workspace,
    }
    return new Installation(service, options, interrupted).run(request, name)
  })
}

export function uninstall(name: string, options: ListOptions): Promise<number> {
  return inFolder(options, async (service, workspace) => {
    const { notes } = await service.call('packages.remove', { name, workspace })
    return options.json ? printJson({ name, notes }) : printLines([`Removed ${name}.`, ...notes])
  })
}

/** One review, from fetching it to installing or dropping it. */
class Installation {
  private readonly id = randomUUID()
  private readonly service: Service
  private readonly options: InstallOptions
  private readonly interrupted: AbortSignal

  constructor(service: Service, options: InstallOptions, interrupted: AbortSignal) {
    this.service = service
    this.options = options
    this.interrupted = interrupted
  }

  /** `updated` is the name that the package must still have. */
  async run(request: Input<'packages.review'>, updated?: string): Promise<number> {
    const { id, service, interrupted } = this
    if (interrupted.aborted) return stopped()
    const review = await this.follow(service.call('packages.review', { ...request, id }))
    if (!review) return stopped()
    try {
      const { name } = review.definition
      if (updated !== undefined && name !== updated)
        throw new LoomError(
          'invalid_input',
          `The source of ${updated} now holds "${name}". To have that too, use "loom install".`,
        )
      return await this.decide(review)
    } finally {
      await service.call('packages.discard', { id })
    }
  }

  private async decide(review: PackageReview): Promise<number> {
    const { id, service, interrupted } = this
    const { yes, json } = this.options
    const stream = json ? process.stderr : process.stdout
    stream.write(describeReview(review, stream))
    if (!yes && (json || !personIsThere())) {
      if (json) printJson({ installed: false, review })
      throw new LoomError('invalid_input', NEEDS_YES)
    }
    const accepted = yes || (await confirm(`Install ${review.definition.name}?`, interrupted))
    if (interrupted.aborted) return stopped()
    if (!accepted) {
      process.stderr.write('Nothing was installed.\n')
      return EXIT.failed
    }
    const done = await this.follow(service.call('packages.install', { id }))
    if (!done) return stopped()
    for (const warning of done.warnings) warn(revealed(warning))
    return json ? printJson({ installed: true, review, ...done }) : printLines(installedLines(done))
  }

  /** Shows the progress of a call. Undefined where Ctrl+C has stopped it. */
  private async follow<Result>(call: Promise<Result>): Promise<Result | undefined> {
    const { id, service, interrupted } = this
    const show = progressPrinter()
    const ended = Promise.race([Promise.allSettled([call]), whenAborted(interrupted)]).then(() => true)
    try {
      while (!(await Promise.race([ended, sleep(POLL_MS, false, { ref: false })]))) {
        const { progress } = await service.call('packages.progress', { id })
        if (progress) show(progress)
      }
      if (interrupted.aborted) await service.call('packages.discard', { id })
      // It may have been too late to stop, and then the user must hear that it is installed.
      return await call.catch((error: unknown) => {
        if (interrupted.aborted && toLoomError(error).code === 'blocked') return undefined
        throw error
      })
    } finally {
      clearProgress()
    }
  }
}

function stopped(): number {
  process.stderr.write(`${process.stderr.isTTY ? '\n' : ''}Stopped. Nothing was installed.\n`)
  return EXIT.interrupted
}

function installedLines({ process: { name, version } }: Output<'packages.install'>): string[] {
  return [
    `Installed ${`${name} ${version}`.trim()}.`,
    `Run it with "loom run --process ${name} GOAL", or work with it in a folder: "loom process use ${name}".`,
  ]
}
