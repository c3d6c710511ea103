import { join } from 'node:path'
import type { Output } from '@shared/contract'
import type { PackageReview, SkillsReview } from '@shared/packages'
import type { Job } from '../../downloads/job'
import { LoomError } from '../../errors'
import { findProcess } from '../../processes/catalog'
import { placePackage, placeSkills } from '../../processes/install/place'
import { namingTheSource, notesOnSkills, reviewOf } from '../../processes/install/review'
import { type Shelf, skillShelf } from '../../processes/install/shelf'
import { type ChosenSkill, pickSkills } from '../../processes/install/skill-layout'
import { reviewOfSkills, summaryOfSkill } from '../../processes/install/skill-review'
import type { StagedPackage } from '../../processes/install/stage'
import { Staging } from '../../processes/install/staging'
import { warningsOnTools } from '../../processes/install/tool-notes'
import { summaryOf } from '../../processes/summary'
import { findSkills, listSkills } from '../../skills/catalog'
import type { Engine } from '../engine'

/** What differs between installing a process and installing skills. */
export interface Offer {
  review: Omit<PackageReview, 'id'> | Omit<SkillsReview, 'id'>
  /** Puts it in place. Gives what makes the answer, whose failure no longer means that nothing was installed. */
  accept: (skills: string[] | undefined, job: Job) => Promise<() => Promise<Output<'packages.install'>>>
}

interface Offering {
  engine: Engine
  staged: StagedPackage
  workspace: string | undefined
}

export async function offerProcess(
  { engine, staged, workspace }: Offering,
  staging: Staging,
  reviewing: Job,
): Promise<Offer> {
  const review = await reviewOf(staged, reviewing)
  const { name } = review.definition
  const entries = workspace === undefined ? [] : await engine.processes.list(workspace)
  const own = entries.find((entry) => entry.name === name && entry.source.kind === 'workspace')
  const hidden = own ? [hiddenBy(name, own.source.file)] : []
  const denied = review.tools.length > 0 ? await deniedIn(engine, workspace) : []
  const warnings = [...warningsOnTools(review), ...notesOnSkills(staged), ...hidden]
  return {
    review: { ...review, notes: [...review.notes, ...hidden, ...denied] },
    async accept(skills, job) {
      if (skills) throw new LoomError('invalid_input', 'This review is of a process. Leave out "skills".')
      const placed = await namingTheSource(staged, () => placePackage(name, staged, staging, job))
      engine.processes.changed()
      return async () => ({
        // Without the config, whose errors would make an install that is done look failed.
        process: await summaryOf(await findProcess(name, { home: job.home })),
        warnings: [...placed, ...warnings],
      })
    },
  }
}

export async function offerSkills(
  { engine, staged, workspace }: Offering,
  offered: ChosenSkill[],
  reviewing: Job,
): Promise<Offer> {
  const { home } = engine
  const shelf = skillShelf(home)
  const review = await reviewOfSkills(staged, offered, reviewing)
  const own = (await listSkills({ home, workspace })).filter(({ source }) => source === 'workspace')
  const hidden = (skills: ChosenSkill[]): string[] =>
    own
      .filter(({ name }) => skills.some((skill) => skill.name === name))
      .map(({ name, listedAt }) => hiddenBy(name, listedAt))
  return {
    review: { ...review, notes: [...review.notes, ...hidden(offered)] },
    async accept(names, job) {
      const chosen = names ? pickSkills(names, offered) : offered
      const placed = await withStaging(engine, shelf, job.signal, (staging) =>
        placeSkills(chosen, staged, staging, job),
      )
      const paths = new Set(chosen.map(({ name }) => join(shelf.folder, name)))
      return async () => {
        const installed = (await findSkills({ home })).filter(({ listedAt }) => paths.has(listedAt))
        return {
          skills: await Promise.all(installed.map((skill) => summaryOfSkill(skill, home))),
          warnings: [...placed, ...hidden(chosen)],
        }
      }
    },
  }
}

export async function withStaging<Result>(
  { home, log }: Engine,
  shelf: Shelf,
  signal: AbortSignal,
  work: (staging: Staging) => Promise<Result>,
): Promise<Result> {
  const staging = await Staging.open(home, signal, shelf.folder)
  return work(staging).finally(() =>
    staging.drop().catch((error: unknown) => log.error("Cannot clear a package's staged copy", error)),
  )
}

function hiddenBy(name: string, path: string | null): string {
  return `In this folder, its own "${name}" is used in place of this one: ${path}`
}

async function deniedIn({ configs }: Engine, workspace: string | undefined): Promise<string[]> {
  const { config } = await configs.load(workspace)
  if (config.permissions.sandbox !== 'required') return []
  return ['As permissions.sandbox is "required", each call of its tools will be denied.']
}
