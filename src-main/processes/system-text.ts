import { readdir } from 'node:fs/promises'
import { deliverablePaths } from '@shared/process-definition'
import type { ReadProcess } from '../store/processes'
import { flatten } from '../workspace/lines'
import { section, shortList } from '../workspace/markdown-text'

const NO_ASSET = /^(\.|(process\.ya?ml|package(-lock)?\.json|node_modules|tools|licen[cs]e.*|readme.*)$)/i

/** What every model that works under the process is told. A planner hears of the phases in its brief. */
export async function systemTextOf(
  { definition, folder }: ReadProcess,
  excluded: readonly string[],
): Promise<string> {
  const { name, description, persona, tool_guidance } = definition
  const assets = folder === null ? [] : await assetsIn(folder)
  // Loom's other prompts may point to one of them.
  const without = excluded.length > 0 ? `These tools are not available here: ${excluded.join(', ')}.` : ''
  return [
    section(`The process "${name}"`, [description, persona].filter(Boolean)),
    section('Using the tools', [tool_guidance, without].filter(Boolean)),
    section(`Its own files, which you may read in ${folder}`, shortList(assets, flatten)),
  ]
    .filter(Boolean)
    .join('\n\n')
}

/** For a conversation, which may talk about the process or start it. */
export function outlineOf({ definition }: ReadProcess, mayDelegate: boolean): string {
  if (definition.phases.length === 0) return ''
  const files = deliverablePaths(definition)
  return [
    `Its phases: ${definition.phases.map(({ id }) => id).join(', ')}.`,
    files.length > 0 && `They write: ${files.join(', ')}.`,
    mayDelegate && 'Where the user wants all of that done, give their goal to delegate_task.',
  ]
    .filter(Boolean)
    .join(' ')
}

async function assetsIn(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true })
  return entries
    .filter(({ name }) => !NO_ASSET.test(name))
    .map((entry) => entry.name + (entry.isDirectory() ? '/' : ''))
    .sort()
}
