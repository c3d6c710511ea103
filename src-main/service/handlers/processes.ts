import type { ActiveProcess } from '@shared/processes'
import { toLoomError } from '../../errors'
import type { ProcessRuntime } from '../../processes/runtime'
import { toPage } from '../../store/paging'
import type { Engine } from '../engine'
import { existingFolder, workspaceFilter } from '../folders'
import type { HandlersFor } from './handlers'

const NONE: ActiveProcess = {
  name: null,
  chosen_by: null,
  description: '',
  source: null,
  tools: { bundled: [], required: [], excluded: [] },
  warnings: [],
  problem: null,
}

function describe(runtime: ProcessRuntime | undefined, chosen_by: ActiveProcess['chosen_by']): ActiveProcess {
  if (!runtime) return NONE
  const { definition, source, warnings, tools } = runtime
  return {
    ...{ name: definition.name, description: definition.description, chosen_by, source, warnings },
    tools: {
      bundled: tools.bundled.map(({ name }) => name),
      required: [...tools.required],
      excluded: [...tools.excluded],
    },
    problem: null,
  }
}

export function processHandlers({ configs, processes }: Engine): HandlersFor<'processes'> {
  async function active(workspace: string, sessionId?: string): Promise<ActiveProcess> {
    const setup = await configs.load(workspace)
    const choice = await processes.chosen(workspace, setup, sessionId)
    if (!choice) return NONE
    try {
      return describe(await processes.openChosen(choice, workspace, setup), choice.chosen_by)
    } catch (error) {
      const { code, message } = toLoomError(error)
      if (code !== 'bad_config') throw error
      return { ...NONE, name: choice.process, chosen_by: choice.chosen_by, problem: message }
    }
  }

  return {
    async 'processes.list'({ workspace, limit, cursor = '' }) {
      const { summaryOf } = await import('../../processes/summary')
      const entries = await processes.list(await workspaceFilter(workspace))
      const page = toPage(
        entries.filter(({ name }) => name > cursor),
        limit,
        ({ name }) => name,
      )
      return { ...page, items: await Promise.all(page.items.map(summaryOf)) }
    },
    async 'processes.get'({ name, workspace }) {
      const { detailOf } = await import('../../processes/summary')
      return detailOf(await processes.find(name, await workspaceFilter(workspace)))
    },
    async 'processes.active'({ workspace, session_id, process }) {
      const folder = await workspaceFilter(workspace)
      if (process === undefined) return active(folder, session_id)
      return describe(await processes.open(process, folder), 'session')
    },
    async 'processes.use'({ workspace, process }) {
      const folder = await existingFolder(workspace)
      await processes.use(folder, process)
      return active(folder)
    },
  }
}
