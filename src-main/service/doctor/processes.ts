import type { Diagnosis } from '@shared/doctor'
import { NO_PROCESS } from '@shared/process-command'
import { errorsInWords } from '@shared/processes'
import { counted } from '@shared/words'
import { messageOf } from '../../errors'
import type { CatalogEntry } from '../../processes/entries'
import type { WorkspaceConfig } from '../configs'
import type { Processes } from '../processes/processes'
import { failed, ok, together, warning } from './diagnosis'

/** A broken process is a warning until work depends on it. Those that it depends on are opened, as a turn would. */
export async function checkProcesses(
  processes: Processes,
  setup: WorkspaceConfig,
  workspace: string | undefined,
): Promise<Diagnosis> {
  async function judge(role: string, ref: string | undefined): Promise<Diagnosis[]> {
    if (ref === undefined || ref === NO_PROCESS) return []
    try {
      const warnings = (await processes.open(ref, workspace, setup))?.warnings ?? []
      return [ok(`${role} is ${ref}`), ...warnings.map(warning)]
    } catch (error) {
      return [failed(`${role} is ${ref}, which cannot be used. ${messageOf(error)}`)]
    }
  }

  const entries = await processes.list(workspace)
  const choice = workspace === undefined ? undefined : await processes.chosen(workspace, setup)
  const active = choice?.chosen_by === 'default' ? undefined : choice?.process
  const fallback = setup.config.process.default
  const broken = entries.filter(({ definition }) => !definition)
  return together([
    ok(`${counted(entries.length - broken.length, 'process', 'processes')} without errors`),
    ...broken.filter(({ name }) => name !== active && name !== fallback).map(judgeBroken),
    ...(await judge('The active process', active)),
    ...(await judge('process.default', fallback)),
  ])
}

function judgeBroken({ name, findings }: CatalogEntry): Diagnosis {
  const errors = errorsInWords(findings)
  const more = errors.length > 1 ? ` "loom process check ${name}" shows all ${errors.length} errors.` : ''
  return warning(`The process "${name}" cannot be used. ${errors[0]}${more}`)
}
