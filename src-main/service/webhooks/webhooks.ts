import { oneAtATime } from '../../one-at-a-time'
import type { DueWebhook } from '../../store/webhooks'
import type { Engine } from '../engine'

const AT_ONCE = 16
/** A webhook that is due but held up, as by another Loom, is looked at again after this. */
const LOOK_AGAIN_MS = 500
/** Another Loom cannot tell this one that it has ended. A timer also misses the time that the computer sleeps. */
export const LOOK_AROUND_MS = 30_000
/** The first attempt at news of the shutdown itself gets this long. */
const GRACE_MS = 2000

/** Sends what is in the store's outbox. */
export class Webhooks {
  private readonly engine: Engine
  private readonly underWay = new Set<Promise<void>>()
  private readonly abandon = new AbortController()
  private readonly sending = new Set<number>()
  private timer: NodeJS.Timeout | undefined
  private looking: NodeJS.Timeout | undefined

  constructor(engine: Engine) {
    this.engine = engine
    engine.hub.subscribe((event) => {
      if (event.type === 'task' && (event.event?.type === 'asked' || event.event?.type === 'ended'))
        this.send()
    })
  }

  /** Takes up what other Looms have left, and tells of the tasks that died with them. An idle app runs no timer. */
  resume({ again }: { again: boolean }): void {
    const look = (): void => this.track(this.engine.store.tasks.endCutOff().finally(() => this.send()))
    if (again) this.looking = setInterval(look, LOOK_AROUND_MS).unref()
    look()
  }

  send(): void {
    this.track(oneAtATime(`webhooks ${this.engine.id}`, () => this.startDue()))
  }

  /** After the tasks have ended. What has not arrived stays in the outbox. */
  async close(): Promise<void> {
    clearInterval(this.looking)
    const grace = setTimeout(() => this.abandon.abort(), GRACE_MS)
    while (this.underWay.size > 0) await Promise.all(this.underWay)
    this.abandon.abort()
    clearTimeout(grace)
    clearTimeout(this.timer)
  }

  private async startDue(): Promise<void> {
    if (this.abandon.signal.aborted) return
    const sending = [...this.sending]
    const { due, nextAt } = await this.engine.store.webhooks.take(
      Date.now(),
      AT_ONCE - sending.length,
      sending,
    )
    for (const webhook of due) this.track(this.attempt(webhook))
    this.wakeIn(nextAt && Math.max(nextAt - Date.now(), LOOK_AGAIN_MS))
  }

  private async attempt(webhook: DueWebhook): Promise<void> {
    const { store, network, log } = this.engine
    this.sending.add(webhook.seq)
    try {
      const { post } = await import('./post')
      const attempted = await post(network, webhook, await store.webhooks.secret(), this.abandon.signal)
      await store.webhooks.settle(webhook.seq, attempted)
      if (attempted.problem && !attempted.retryAt)
        log.error(`Gave up on a webhook of task ${webhook.task_id}`, new Error(attempted.problem))
    } finally {
      this.sending.delete(webhook.seq)
    }
    this.send()
  }

  private wakeIn(ms: number | undefined): void {
    clearTimeout(this.timer)
    if (ms !== undefined) this.timer = setTimeout(() => this.send(), ms).unref()
  }

  private track(work: Promise<void>): void {
    const done = work
      .catch((error: unknown) => this.engine.log.error('Cannot send webhooks', error))
      .finally(() => this.underWay.delete(done))
    this.underWay.add(done)
  }
}
