import type { Notice, UserBody } from '@shared/messages'
import type { Engine } from '../engine'
import { type HookScope, TurnHooks } from '../turns/hooks'
import { sessionStart, userMessage } from '../turns/notices'

/** Puts the user's words for a task to the hooks, as a conversation does. Throws where one blocks them. */
export async function screen(
  engine: Engine,
  session: HookScope['session'],
  message: UserBody,
  isGoal: boolean,
): Promise<Notice[]> {
  const warnings: Notice[] = []
  const hooks = new TurnHooks(engine, {
    session,
    signal: engine.closing,
    setup: engine.configs.follow(session.workspace),
    warn: async (text) => void warnings.push({ role: 'notice', text, warning: true }),
  })
  const added = [...(isGoal ? await sessionStart(hooks) : []), ...(await userMessage(hooks, message))]
  return [...added, ...warnings]
}
