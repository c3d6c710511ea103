import { isAbsolute } from 'node:path'
import type { DraftChange } from '@shared/composer'
import type { ParsedInput } from '@shared/contract'
import type { Engine } from '../engine'
import { learnKeysOutsideTurn } from '../learn-keys'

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
    if (text && MAY_HOLD_KEY.test(text)) await learnKeys(this.engine, place, text)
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
}

/**
 * The box is empty from Enter on, but hooks and files may take long before the message is stored. So its text is held
 * meanwhile, and is a draft again after a crash or a quit. The message does not wait for that.
 */
export async function holdWhile(
  engine: Engine,
  sessionId: string,
  text: string,
  send: () => Promise<void>,
): Promise<void> {
  const { store, closing, log } = engine
  const since = Date.now()
  async function hold(): Promise<string> {
    await learnKeys(engine, sessionId, text)
    return store.drafts.hold(sessionId, text, since)
  }
  const report = (error: unknown): void => log.error('Cannot keep a message that is on its way', error)
  const held = hold().catch(report)
  try {
    await send()
  } finally {
    const place = await held
    if (place && !closing.aborted) await store.drafts.release(place).catch(report)
  }
}

/** A broken config must not cost the text. The next message reports it. */
async function learnKeys(engine: Engine, place: string, text: string): Promise<void> {
  const session = isAbsolute(place) ? Promise.resolve({ workspace: place }) : engine.store.sessions.get(place)
  await Promise.allSettled([session.then((found) => learnKeysOutsideTurn(engine, found, text))])
}
