import type { ServerEntry } from '../../mcp/entry'
import type { WorkspaceConfig } from '../configs'
import type { Engine } from '../engine'

/** Every server that the user or the workspace names, those that are off or untrusted too. */
export async function entriesOf(
  _engine: Pick<Engine, 'home' | 'store'>,
  _setup: WorkspaceConfig,
  _workspace: string | undefined,
): Promise<ServerEntry[]> {
  return []
}
