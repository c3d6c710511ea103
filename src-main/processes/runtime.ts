import { findingInWords } from '@shared/processes'
import { LoomError } from '../errors'
import { pasteable } from '../pasteable'
import type { ReadProcess } from '../store/processes'
import type { Tool } from '../tools/tool'
import type { Package } from './bundled/bundled-tool'
import { type LoadedTools, loadTools } from './bundled/load'
import type { CatalogEntry } from './entries'
import { likelyName, toolsOf } from './entry-tools'
import { systemTextOf } from './system-text'
import { toolPolicyOf } from './tool-policy'

/** A process, ready to work with. A conversation, its sub-agents, a task and its subtasks all get this object. */
export interface ProcessRuntime extends ReadProcess {
  tools: { bundled: readonly Tool[]; required: readonly string[]; excluded: readonly string[] }
  /** Follows the system text. */
  system: string
  /** What it was opened from. */
  read: ReadProcess
  confirm?: Package['confirm']
}

/** Throws `bad_config` with all of the file's errors. */
export function usable({ name, definition, source, findings }: CatalogEntry): ReadProcess {
  const lines = findings.map(findingInWords)
  if (!definition)
    throw new LoomError('bad_config', [`The process "${name}" has errors:`, ...lines].join('\n'))
  return { definition, source, warnings: lines, folder: source.kind === 'path' ? null : source.folder }
}

/** Loads its tools. Throws `bad_config` where one that it requires is missing. */
export async function openRuntime(
  read: ReadProcess,
  signal: AbortSignal,
  care: Omit<Package, 'name' | 'folder'> = {},
  servers?: readonly string[],
): Promise<ProcessRuntime> {
  const { definition, folder } = read
  const { tools: bundled, unavailable } =
    folder === null
      ? await withheldTools(read)
      : await loadTools({ name: definition.name, folder, ...care }, signal)
  const names = bundled.map(({ name }) => name)
  const { required, excluded, problems, warnings } = toolPolicyOf(definition, names, unavailable, servers)
  if (problems.length > 0) throw new LoomError('bad_config', problems.join('\n'))
  return {
    ...read,
    read,
    confirm: care.confirm,
    warnings: [...read.warnings, ...warnings],
    tools: { bundled, required, excluded },
    system: await systemTextOf(read, excluded),
  }
}

/** Naming a process by its path trusts its YAML, and not the code beside it. */
async function withheldTools({ definition, source }: ReadProcess): Promise<LoadedTools> {
  const found = await toolsOf({ name: definition.name, source })
  const reason = `A process that is named by its path runs no code. To review and use its tools, install it in the app or with: loom install ${pasteable(source.folder ?? '', 'FOLDER')}`
  return {
    tools: [],
    unavailable: found.map((tool) => ({ name: likelyName(tool), reason: tool.unavailable ?? reason })),
  }
}
