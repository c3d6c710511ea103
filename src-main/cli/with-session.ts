import type { Session } from '@shared/sessions'
import type { Service } from '../service/service'
import type { ListOptions } from './commands/options'
import { inWorkspace } from './in-folder'
import { NOBODY, withService } from './with-service'

export function withSession(
  id: string,
  { workspace }: ListOptions,
  command: (service: Service, session: Session, interrupted: AbortSignal) => Promise<number>,
): Promise<number> {
  return withService(NOBODY, async (service, interrupted) =>
    command(service, await findSession(service, id, workspace), interrupted),
  )
}

/** With `workspace`, a session of another folder is refused. */
export async function findSession(
  service: Service,
  id: string,
  workspace: string | undefined,
): Promise<Session> {
  const { session } = await service.call('sessions.get', { session_id: id })
  return inWorkspace('Session', session, workspace)
}
