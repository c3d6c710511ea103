import { LoomError } from '../errors'
import { existingFolder } from '../service/folders'
import type { Service } from '../service/service'
import type { ListOptions } from './commands/options'
import { NOBODY, withService } from './with-service'

export function inFolder(
  { workspace = '.' }: ListOptions,
  command: (service: Service, workspace: string, interrupted: AbortSignal) => Promise<number>,
): Promise<number> {
  return withService(NOBODY, async (service, interrupted) =>
    command(service, await existingFolder(workspace), interrupted),
  )
}

export async function inWorkspace<Found extends { id: string; workspace: string }>(
  noun: string,
  found: Found,
  workspace: string | undefined,
): Promise<Found> {
  if (workspace === undefined || (await existingFolder(workspace)) === found.workspace) return found
  throw new LoomError(
    'invalid_input',
    `${noun} ${found.id} belongs to ${found.workspace}. Leave out --workspace.`,
  )
}
