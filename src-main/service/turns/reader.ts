import { NO_GRANTS } from '@shared/permissions'
import type { Session } from '@shared/sessions'
import type { Reader } from '../../agent/instructions'
import type { Policy } from '../../policy/policy'
import { ASSUMED_WINDOW } from '../../token-sizes'
import type { WorkspaceConfig } from '../configs'
import type { Engine } from '../engine'
import { policyOf } from '../permissions/session-policy'
import type { TurnModels } from './models'

interface ReaderScope {
  models: TurnModels
  setup(): Promise<WorkspaceConfig>
}

/**
 * For files that go to the model with no call. It asks for each fact once, and only where that is needed. `top` is the
 * session whose rules hold.
 */
export function readerFor(engine: Engine, session: Session, scope: ReaderScope, top = session.id): Reader {
  const { workspace, permission_mode: mode } = session
  let policy: Promise<Policy> | undefined
  let window: Promise<number> | undefined

  async function askPolicy(): Promise<Policy> {
    const setup = await scope.setup()
    return policyOf(engine, { id: top, workspace, mode, grants: NO_GRANTS }, setup, undefined)
  }

  async function askWindow(): Promise<number> {
    // The request meets the same fault, and reports it.
    const [known] = await Promise.allSettled([scope.models.known(session)])
    return (known.status === 'fulfilled' && known.value.facts.context_window) || ASSUMED_WINDOW
  }

  return {
    workspace,
    policy: () => (policy ??= askPolicy()),
    window: async () => session.context?.window ?? (window ??= askWindow()),
  }
}
