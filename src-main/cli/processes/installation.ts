import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Input, Output } from '@shared/contract'
import type { AnyReview } from '@shared/packages'
import { hasCode, LoomError } from '../../errors'
import type { Service } from '../../service/service'
import type { ListOptions } from '../commands/options'
import { ask, confirm, personIsThere, YES } from '../confirm'
import { EXIT } from '../exit-codes'
import { printJson, printLines, warn } from '../print'
import { clearProgress, POLL_MS, progressPrinter } from '../progress-line'
import { revealed } from '../terminal-text'
import { whenAborted } from '../with-service'
import { describeReview, describeSkills } from './package-text'

export interface ReviewOptions extends ListOptions {
  yes?: boolean
}

const NEEDS_YES = 'Nothing was installed, since nobody can be asked here. To accept this review, add --yes.'

/** One review, from fetching it to installing or dropping it. */
export class Installation {
  private readonly id = randomUUID()
  private readonly service: Service
  private readonly options: ReviewOptions
  private readonly interrupted: AbortSignal

  constructor(service: Service, options: ReviewOptions, interrupted: AbortSignal) {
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
      const name = 'skills' in review ? review.skills[0]?.name : review.definition.name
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

  private async decide(review: AnyReview): Promise<number> {
    const { id, service, interrupted } = this
    const { yes, json } = this.options
    const stream = json ? process.stderr : process.stdout
    stream.write('skills' in review ? describeSkills(review, stream) : describeReview(review, stream))
    if (!yes && (json || !personIsThere())) {
      if (json) printJson({ installed: false, review })
      throw new LoomError('invalid_input', NEEDS_YES)
    }
    const accepted = yes ? {} : await choiceFrom(review, interrupted)
    if (interrupted.aborted) return stopped()
    if (!accepted) {
      process.stderr.write('Nothing was installed.\n')
      return EXIT.failed
    }
    const done = await this.follow(service.call('packages.install', { id, ...accepted }))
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
        if (interrupted.aborted && hasCode(error, 'blocked')) return undefined
        throw error
      })
    } finally {
      clearProgress()
    }
  }
}

/** Undefined for a no. */
async function choiceFrom(
  review: AnyReview,
  interrupted: AbortSignal,
): Promise<{ skills?: string[] } | undefined> {
  const names = 'skills' in review ? review.skills.map(({ name }) => name) : [review.definition.name]
  if (names.length === 1) return (await confirm(`Install ${names[0]}?`, interrupted)) ? {} : undefined
  for (;;) {
    const answer = await ask(
      `Install all ${names.length} skills? y = yes, n = no, or the names of some: `,
      interrupted,
    )
    if (YES.test(answer)) return {}
    const skills = answer
      .toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean)
    if (skills.length === 0 || /^no?$/i.test(answer)) return undefined
    const unknown = skills.find((name) => !names.includes(name))
    if (unknown === undefined) return { skills }
    printLines([`There is no "${unknown}". The skills are ${names.join(', ')}.`])
  }
}

function stopped(): number {
  process.stderr.write(`${process.stderr.isTTY ? '\n' : ''}Stopped. Nothing was installed.\n`)
  return EXIT.interrupted
}

function installedLines(done: Output<'packages.install'>): string[] {
  if ('skills' in done)
    return [
      `Installed ${done.skills.map(({ name }) => name).join(', ')}.`,
      'The model loads a skill when it fits the job, or you call it with /NAME. "loom skills" lists them.',
    ]
  const { name, version } = done.process
  return [
    `Installed ${`${name} ${version}`.trim()}.`,
    `Run it with "loom run --process ${name} GOAL", or work with it in a folder: "loom process use ${name}".`,
  ]
}
