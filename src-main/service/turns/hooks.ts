import type { Session } from '@shared/sessions'
import type { Hook, Hooks } from '../../config/schema'
import { hookMatches } from '../../hooks/match'
import type { Request } from '../../policy/request'
import type { HookAnswer } from '../../tools/run-call'
import { cutLine } from '../../workspace/lines'
import type { WorkspaceConfig } from '../configs'
import type { Engine } from '../engine'
import { keyVariables } from '../model-access'

export interface HookScope {
  session: Pick<Session, 'id' | 'workspace'>
  setup(): Promise<WorkspaceConfig>
  signal: AbortSignal
  warn(text: string): Promise<void>
}

/** Runs an event's hooks for one turn: the user's first, in order, until one blocks. */
export class TurnHooks {
  private readonly engine: Engine
  private readonly scope: HookScope

  constructor(engine: Engine, scope: HookScope) {
    this.engine = engine
    this.scope = scope
  }

  async matching(event: keyof Hooks, request?: Request): Promise<Hook[]> {
    const { hooks } = (await this.scope.setup()).config
    return hooks[event].filter((hook) => !request || hookMatches(hook, request, this.scope.session.workspace))
  }

  async run(
    event: keyof Hooks,
    fields: object,
    request?: Request,
  ): Promise<HookAnswer & { printed: string }> {
    const { session, signal, warn } = this.scope
    const { id: session_id, workspace } = session
    const { config, offer } = await this.scope.setup()
    const printed: string[] = []
    for (const hook of await this.matching(event, request)) {
      const name = `The ${event} hook "${cutLine(hook.command, 200)}"`
      // Its files may have changed since the turn began.
      if (offer.own?.config.hooks[event].includes(hook) && !(await this.isStillTrusted(offer.digest))) {
        await warn(
          `${name} did not run: the workspace's settings or scripts changed. Review them to trust them again.`,
        )
        continue
      }
      const { runHook } = await import('../../hooks/run-hook')
      const run = { workspace, signal, secretVariables: keyVariables(config) }
      const { ended, text } = await runHook(hook, { event, session_id, workspace, ...fields }, run)
      if (ended === 'blocked')
        return { blocked: { hook: cutLine(hook.command, 200), why: text }, printed: '' }
      if (ended === 'failed') await warn(`${name} failed. ${text}`)
      else if (text !== '') printed.push(text)
    }
    return { printed: printed.join('\n') }
  }

  private async isStillTrusted(digest: string): Promise<boolean> {
    const { trust, offer } = await this.engine.configs.load(this.scope.session.workspace)
    return trust === 'trusted' && offer.digest === digest
  }
}
