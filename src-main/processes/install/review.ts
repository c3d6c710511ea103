import { join, sep } from 'node:path'
import type { PackageReview } from '@shared/packages'
import type { ProcessDefinition } from '@shared/process-definition'
import { type BundledTool, findingInWords, type PackageOrigin } from '@shared/processes'
import { readConfigFile } from '../../config/config-file'
import { LoomError } from '../../errors'
import type { Job } from '../../runner/job'
import { inspectTools } from '../bundled/inspect'
import { DEFINITION_FILE, listProcesses } from '../catalog'
import { dependenciesOf } from '../dependencies/manifest'
import { parseProcess } from '../format/parse'
import { summaryOf } from '../summary'
import { toolPolicyOf } from '../tool-policy'
import { changesFrom } from './changes'
import { refusal } from './entry'
import { riskOf } from './risk'
import { shownFiles } from './shown-files'
import { YAML_NAME } from './source'
import type { StagedPackage } from './stage'

/** Reads the staged copy, and runs none of it. */
export function reviewOf(staged: StagedPackage, { home, signal }: Job): Promise<Omit<PackageReview, 'id'>> {
  return namingTheSource(staged, async () => {
    const { folder, origin } = staged
    const { text } = await readConfigFile(join(folder, DEFINITION_FILE))
    const { definition, findings } = parseProcess(text, definitionIn(origin))
    if (!definition)
      throw refusal(
        ['The package has errors, so it cannot be installed:', ...findings.map(findingInWords)].join('\n'),
      )
    const tools = await inspectTools(folder, definition.name)
    const earlier = (await listProcesses({ home })).find(({ name }) => name === definition.name)
    const facts = {
      origin,
      tools,
      dependencies: await dependenciesOf(folder),
      files: await shownFiles(staged, tools),
      replaces: earlier ? await summaryOf(earlier) : null,
    }
    const notes = [...missingTools(definition, tools), ...staged.notes]
    const changes = earlier ? await changesFrom(earlier.source, staged, signal) : null
    return { ...facts, definition, changes, findings, notes, risk: riskOf(facts) }
  })
}

/** The user knows a file by its place in the source, and not in Loom's copy. */
export async function namingTheSource<Result>(
  { folder, origin }: StagedPackage,
  work: () => Promise<Result>,
): Promise<Result> {
  try {
    return await work()
  } catch (error) {
    if (!(error instanceof LoomError)) throw error
    const message = error.message
      .replaceAll(join(folder, DEFINITION_FILE), () => definitionIn(origin))
      .replaceAll(folder, () => placeIn(origin))
    throw new LoomError(error.code, message, { cause: error })
  }
}

const separatorOf = ({ kind }: PackageOrigin): string => (kind === 'folder' ? sep : '/')

function placeIn(origin: PackageOrigin): string {
  return [origin.source, ...(origin.subfolder?.split('/') ?? [])].join(separatorOf(origin))
}

function definitionIn(origin: PackageOrigin): string {
  const place = placeIn(origin)
  return origin.kind === 'file' || YAML_NAME.test(place)
    ? place
    : place + separatorOf(origin) + DEFINITION_FILE
}

function missingTools(definition: ProcessDefinition, tools: BundledTool[]): string[] {
  const nameOf = ({ name, file }: BundledTool): string => name ?? file.replace(/^.*\/|\.\w+$/g, '')
  const usable = tools.filter(({ unavailable }) => unavailable === null)
  const unavailable = tools.flatMap((tool) =>
    tool.unavailable === null ? [] : [{ name: nameOf(tool), reason: tool.unavailable }],
  )
  const { problems } = toolPolicyOf(definition, usable.map(nameOf), unavailable)
  const outlook = usable.some(({ name }) => name === null)
    ? 'Unless a tool whose name shows only when it runs is that one, the package installs but cannot be used.'
    : 'The package still installs, but cannot be used until then.'
  return problems.map((problem) => `${problem} ${outlook}`)
}
