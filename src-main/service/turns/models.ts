import type { Session } from '@shared/sessions'
import type { ModelConfig } from '@shared/settings'
import type { KnownModel } from '../../agent/context/gauge'
import { LoomError } from '../../errors'
import { mergeFacts } from '../../models/facts'
import type { Model } from '../../models/model'
import { modelForRole } from '../../models/routing'
import type { Engine } from '../engine'
import { sessionModel } from '../model-access'

type Opened = { config: ModelConfig; model: Model }

/** The models of one turn. Each is opened once, since that may wait for the keychain. */
export class TurnModels {
  private readonly opened = new Map<string, Opened>()
  private readonly engine: Engine
  private readonly signal: AbortSignal
  private readonly script: Model | undefined

  constructor(engine: Engine, signal: AbortSignal, script?: Model) {
    this.script = script
    this.engine = engine
    this.signal = signal
  }

  async open({ workspace, model: name }: Pick<Session, 'workspace' | 'model'>): Promise<Opened> {
    const earlier = this.opened.get(name)
    if (earlier) return earlier
    const config = sessionModel((await this.engine.configs.load(workspace)).config, name)
    const opened = { config, model: this.script ?? (await this.engine.models.modelFor(name, config)) }
    this.opened.set(name, opened)
    return opened
  }

  async known(session: Pick<Session, 'workspace' | 'model'>): Promise<KnownModel> {
    const { config, model } = await this.open(session)
    const facts = await model.facts(this.signal).catch((error: unknown) => {
      // The request itself meets the same fault, and retries it in plain sight.
      if (error instanceof LoomError && error.retryable) return mergeFacts({}, config)
      throw error
    })
    return { name: session.model, model, facts }
  }

  async extractor({ workspace, model }: Pick<Session, 'workspace' | 'model'>): Promise<KnownModel> {
    const { models } = (await this.engine.configs.load(workspace)).config
    return this.known({ workspace, model: modelForRole(models, 'extractor', model) })
  }
}
