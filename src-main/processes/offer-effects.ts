import { counted } from '@shared/words'
import { isDependency, isInProcessFolder, type OfferedFile } from '../trust/offer'
import type { Effect } from '../trust/review'
import { displayPath } from '../workspace/paths'
import { listProcesses } from './catalog'
import { likelyName, toolsOf } from './entry-tools'

const HIDDEN: Record<string, string> = { 'built-in': 'the built-in one', user: 'your own' }

/** What trusting a workspace would do about processes. Runs none of their code. */
export async function offerEffects(
  home: string,
  workspace: string,
  offered: OfferedFile[],
): Promise<Effect[]> {
  const before = new Map((await listProcesses({ home })).map(({ name, source }) => [name, source.kind]))
  const after = await listProcesses({ home, workspace, trusted: true, offered })
  const effects: Effect[] = []
  const told: string[] = []
  for (const entry of after.filter(({ source }) => source.kind === 'workspace')) {
    const { name, definition, source } = entry
    const path = displayPath(workspace, source.folder ?? source.file ?? '')
    const hidden = HIDDEN[before.get(name) ?? '']
    const tools = (await toolsOf(entry)).map(likelyName)
    const dependencies = offered.filter((file) => file.path.startsWith(`${path}/`) && isDependency(file.path))
    const sentences = [
      `Offers the process "${name}" (${path})${hidden ? `, in place of ${hidden}` : ''}`,
      tools.length === 0
        ? 'It has no tools'
        : `While it is active, the code of its tools runs outside the sandbox: ${tools.join(', ')}`,
      dependencies.length > 0 && `It brings ${counted(dependencies.length, 'file')} in node_modules`,
      !definition && 'It has errors, so it cannot be used',
    ]
    effects.push({
      text: sentences.filter(Boolean).join('. '),
      risky: tools.length > 0 || hidden !== undefined,
    })
    told.push(`${path}/`)
  }
  // A package that is nested or hidden by another can still be named by its path.
  const folders = offered.flatMap(({ path }) =>
    isDependency(path) || !isInProcessFolder(path) ? [] : (/^(.+\/)tools\/[^/]+$/.exec(path)?.[1] ?? []),
  )
  const untold = [...new Set(folders)].filter((folder) => !told.includes(folder))
  return [
    ...effects,
    ...untold.map((folder) => ({
      text: `Has code in ${folder}tools, which runs outside the sandbox if a process there is named by its path`,
      risky: true,
    })),
  ]
}
