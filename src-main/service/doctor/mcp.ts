import type { Diagnosis } from '@shared/doctor'
import { isUsable } from '@shared/mcp'
import { counted } from '@shared/words'
import type { ServerEntry } from '../../mcp/entry'
import { NEEDS_TASKS } from '../../mcp/tools/describe'
import { within } from '../../time-limit'
import type { WorkspaceConfig } from '../configs'
import type { Engine } from '../engine'
import { entriesOf } from '../mcp/entries'
import { viewOf } from '../mcp/view'
import { brief, failed, ok, together, warning } from './diagnosis'

const START_S = 20
const MAX_NAMED_TOOLS = 5

/** A check for each server. It starts those that a turn would, and no other. */
export async function checkMcpServers(
  engine: Engine,
  setup: WorkspaceConfig,
  workspace: string | undefined,
): Promise<Record<string, Promise<Diagnosis>>> {
  const entries = await entriesOf(engine, setup, workspace)
  return Object.fromEntries(entries.map((entry) => [`mcp:${entry.name}`, check(engine, setup, entry)]))
}

async function check(engine: Engine, { config }: WorkspaceConfig, entry: ServerEntry): Promise<Diagnosis> {
  if (!entry.enabled) return ok('It is switched off')
  if (!entry.trusted)
    return warning('Its folder is not trusted, so it does not start. Review it with "loom trust".')
  if (entry.launch.type === 'stdio' && config.permissions.sandbox === 'required') {
    return warning(
      'It would run outside the sandbox, and permissions.sandbox is "required", so no turn starts it.',
    )
  }
  await within(START_S * 1000, engine.mcp.start(entry))
  const { state, problem = '', tools } = await viewOf(engine, entry)
  if (state === 'failed') return failed(problem)
  if (state === 'needs_login') return warning(problem)
  if (state !== 'ready') {
    return warning(
      `It has not answered in ${START_S} s. A first start may be downloading it. Otherwise check: ${entry.target}`,
    )
  }
  const usable = tools.filter(isUsable)
  // Nothing that the user could do would make a tool run as an MCP task.
  const unusable = tools.filter(
    (tool) => tool.enabled && tool.problem !== undefined && tool.problem !== NEEDS_TASKS,
  )
  return together([
    ok(`It is ready, with ${counted(usable.length, 'tool')}`),
    ...unusable
      .slice(0, MAX_NAMED_TOOLS)
      .map((tool) => warning(`"${brief(tool.name)}" is off: ${tool.problem}`)),
  ])
}
