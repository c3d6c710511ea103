import { join, sep } from 'node:path'
import type { PackageReview } from '@shared/packages'
import { findingInWords } from '@shared/processes'
import { SKILL_FILE } from '@shared/skills'
import type { Job } from '../../downloads/job'
import { LoomError } from '../../errors'
import { inspectTools } from '../bundled/inspect'
import { DEFINITION_FILE, listProcesses } from '../catalog'
import { dependenciesOf } from '../dependencies/manifest'
import { readProcess, YAML_ENDING } from '../entries'
import { summaryOf } from '../summary'
import { changesFrom } from './changes'
import { skillPaths, TAKE_SKILLS } from './choose'
import { quotedList, refusal } from './entry'
import { riskOf } from './risk'
import { shownFiles } from './shown-files'
import type { StagedPackage } from './stage'
import { notesOnTools } from './tool-notes'

/** Reads the staged copy, and runs none of it. */
export function reviewOf(staged: StagedPackage, { home, signal }: Job): Promise<Omit<PackageReview, 'id'>> {
  return namingTheSource(staged, async () => {
    const { folder, origin } = staged
    const { definition, findings: found = [] } = (await readProcess(folder, 'user')) ?? {}
    const findings = found.map((each) => ({
      ...each,
      file: inSource(each.file, staged),
      message: inSource(each.message, staged),
    }))
    if (!definition)
      throw refusal(
        ['The package has errors, so it cannot be installed:', ...findings.map(findingInWords)].join('\n'),
      )
    const tools = await inspectTools(folder, definition.name)
    const earlier = (await listProcesses({ home })).find(({ name }) => name === definition.name)
    const facts = {
      origin,
      definition,
      tools,
      dependencies: await dependenciesOf(folder),
      files: await shownFiles(staged, tools),
      replaces: earlier ? await summaryOf(earlier) : null,
    }
    const notes = [...notesOnTools(facts), ...staged.notes, ...notesOnSkills(staged)]
    const changes = earlier ? await changesFrom(earlier.source, staged, signal) : null
    return { ...facts, changes, findings, notes, risk: riskOf(facts) }
  })
}

/** A skill would steer every session, which is more than the user of one process expects. */
export function notesOnSkills({ files }: StagedPackage): string[] {
  const paths = skillPaths(files).map((path) => path || SKILL_FILE)
  if (paths.length === 0) return []
  return [
    `It also has skills, which are not installed with the process: ${quotedList(paths)}. ${TAKE_SKILLS}`,
  ]
}

export async function namingTheSource<Result>(
  staged: StagedPackage,
  work: () => Promise<Result>,
): Promise<Result> {
  try {
    return await work()
  } catch (error) {
    if (!(error instanceof LoomError)) throw error
    throw new LoomError(error.code, inSource(error.message, staged), { cause: error })
  }
}

/** The user knows a file by its place in the source, and not in Loom's copy. */
function inSource(text: string, { folder, origin: { source, subfolder, kind } }: StagedPackage): string {
  const place = [source, ...(subfolder?.split('/') ?? [])].join(kind === 'folder' ? sep : '/')
  const isOneFile = kind === 'file' || YAML_ENDING.test(place)
  return text.replaceAll(isOneFile ? join(folder, DEFINITION_FILE) : folder, () => place)
}
