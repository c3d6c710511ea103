import { join } from 'node:path'
import type { BundledTool, Finding } from '@shared/processes'
import { LoomError } from '../../errors'
import { dependenciesOf } from '../dependencies/manifest'
import type { CatalogEntry } from '../entries'
import { toolsOf } from '../entry-tools'
import type { ParsedProcess } from '../format/parse'
import { parseAside } from '../parsing'

export interface Checked extends ParsedProcess {
  /** Of the other files in its package. */
  besides: Finding[]
}

/** Runs no code. */
export async function checkText(text: string, file: string, owner?: CatalogEntry): Promise<Checked> {
  const tools = owner ? await toolsOf(owner) : []
  const parsed = await parseAside({ text, file, tools })
  const folder = owner?.source.folder
  return {
    ...parsed,
    besides: folder ? [...toolFindings(folder, tools), ...(await manifestFindings(folder))] : [],
  }
}

/** Warnings, as a package works without a tool that it does not require. */
function toolFindings(folder: string, tools: BundledTool[]): Finding[] {
  return tools.flatMap(({ file, unavailable }) => {
    if (unavailable === null) return []
    const line = Number(/ in line (\d+)/.exec(unavailable)?.[1] ?? 1)
    return { severity: 'warning', file: join(folder, file), line, key: '', message: unavailable }
  })
}

async function manifestFindings(folder: string): Promise<Finding[]> {
  try {
    await dependenciesOf(folder)
    return []
  } catch (refusal) {
    if (!(refusal instanceof LoomError)) throw refusal
    return [
      { severity: 'error', file: join(folder, 'package.json'), line: 1, key: '', message: refusal.message },
    ]
  }
}
