import type { ProcessDetail, ProcessSummary } from '@shared/processes'
import type { CatalogEntry } from './entries'
import { toolsOf } from './entry-tools'
import { originOf } from './install/origin'

export async function summaryOf(entry: CatalogEntry): Promise<ProcessSummary> {
  const { name, definition, source, overrides, findings } = entry
  const { version = '', description = '', author = '', tags = [], phases = [] } = definition ?? {}
  return {
    ...{ name, version, description, author, tags, source, overrides, findings },
    phases: phases.length,
    installed: await originOf(source),
  }
}

export async function detailOf(entry: CatalogEntry): Promise<ProcessDetail> {
  const { definition = null, text } = entry
  return { ...(await summaryOf(entry)), definition, text, tools: await toolsOf(entry) }
}
