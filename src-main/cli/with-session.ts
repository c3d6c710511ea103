import type { Session } from '@shared/sessions'
import type { Service } from '../service/service'
import { findSession } from './conversation/conversation'
import { NOBODY, withService } from './with-service'

export interface ListOptions {
  workspace?: string
  json?: boolean
}

export function withSession(
  id: string,
  { workspace }: ListOptions,
  command: (service: Service, session: Session, interrupted: AbortSignal) => Promise<number>,
): Promise<number> {
  return withService(NOBODY, async (service, interrupted) =>
    command(service, await findSession(service, id, workspace), interrupted),
  )
}
