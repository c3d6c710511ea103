import { isAbsolute } from 'node:path'
import type { DraftChange } from '@shared/composer'
import type { ParsedInput } from '@shared/contract'
import type { Engine } from './engine'
import { learnKeysOutsideTurn } from './turn-opening'

/** Stricter than the test for a message, since a draft is saved often. */
const MAY_HOLD_KEY = /\d[\w-]{12}|[\w-]{12}\d/

type Order = NonNullable<ParsedInput<'drafts.save'>['order']>

/** Stores drafts in the order in which they were written, so that a late save cannot bring back one that was sent. */
export class Drafts {
  private readonly latest = new Map<string, Order>()
  private readonly engine: Engine

  constructor(engine: Engine) {
    this.engine = engine
  }

  /** Gives the ids of the parts that it has no content for. */
  async save({ place, text, parts }: DraftChange, order?: Order): Promise<string[]> {
    // A broken config must not cost the draft. The next message reports it.
    if (text && MAY_HOLD_KEY.test(text)) await Promise.allSettled([this.learnKeys(place, text)])
    return this.engine.store.drafts.save({
      place,
      text: text !== undefined && this.isLatest(`text ${place}`, order) ? text : undefined,
      parts: parts && this.isLatest(`parts ${place}`, order) ? parts : undefined,
    })
  }

  private isLatest(subject: string, order: Order | undefined): boolean {
    if (!order) return true
    const before = this.latest.get(subject)
    if (before?.writer === order.writer && before.count > order.count) return false
    this.latest.set(subject, order)
    return true
  }

  private async learnKeys(place: string, text: string): Promise<void> {
    const session = isAbsolute(place) ? { workspace: place } : await this.engine.store.sessions.get(place)
    await learnKeysOutsideTurn(this.engine, session, text)
  }
}
