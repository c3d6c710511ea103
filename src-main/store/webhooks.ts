import { randomBytes, randomUUID } from 'node:crypto'
import type { Page, PageQuery } from '@shared/page'
import type { Task, TaskEvent } from '@shared/tasks'
import type { Webhook, WebhookBody } from '@shared/webhooks'
import type { Database } from './database'
import type { Owners } from './owners'
import { readCursor, toPage } from './paging'

export interface DueWebhook {
  seq: number
  id: string
  task_id: string
  url: string
  body: string
  /** Before this one. */
  attempts: number
}

/** With neither, it has arrived. With a `problem` alone, Loom gives up. */
export interface Attempted {
  problem?: string
  retryAt?: number
}

type Pending = Pick<DueWebhook, 'seq' | 'task_id'> & { at: number; owner: string | null }

/** An outbox. Any Loom on this home may send what is in it, and only one sends each. */
export class WebhookQueries {
  private readonly db: Database
  private readonly owners: Owners

  constructor(db: Database, owners: Owners) {
    this.db = db
    this.owners = owners
  }

  /** Within the transaction that stores the event, so that no crash comes between the two. */
  add(task: Task, { type, seq, at, text, prompt_id }: TaskEvent): void {
    const { id: task_id } = task
    const status = type === 'asked' ? 'waiting' : task.status
    if ((type !== 'asked' && type !== 'ended') || status === 'running' || status === 'paused') return
    const timestamp = new Date(at).toISOString()
    const body: WebhookBody = {
      type: `task.${status}`,
      timestamp,
      seq,
      task_id,
      status,
      text,
      prompt_id,
      task,
    }
    this.db.run(
      `INSERT INTO webhooks (seq, id, session_id, body, next_attempt_at)
       SELECT :seq, :id, session_id, :body, :at FROM tasks WHERE session_id = :task_id AND callback_url IS NOT NULL`,
      { seq, id: `msg_${randomUUID()}`, task_id, body: JSON.stringify(body), at },
    )
  }

  /**
   * Takes up to `room` that are due, one for each task at most. `nextAt` is when the first of the others is. `sending`
   * are those that this process is at, so that a claim which a failed write left behind holds nothing up.
   */
  take(now: number, room: number, sending: number[]): { due: DueWebhook[]; nextAt: number | undefined } {
    // Most homes have none, and need no write lock to learn that.
    if (this.pending().length === 0) return { due: [], nextAt: undefined }
    return this.db.transaction(() => {
      const pending = this.pending()
      const isSending = ({ seq, owner }: Pending): boolean =>
        owner === this.owners.self ? sending.includes(seq) : owner !== null && this.owners.isAlive(owner)
      const busy = new Set(pending.filter(isSending).map(({ task_id }) => task_id))
      const due: DueWebhook[] = []
      let nextAt: number | undefined
      for (const { seq, task_id, at } of pending) {
        if (at > now || due.length >= room || busy.has(task_id)) nextAt ??= at
        else {
          busy.add(task_id)
          due.push(...this.claim(seq))
        }
      }
      return { due, nextAt }
    })
  }

  settle(seq: number, { problem, retryAt }: Attempted): void {
    this.db.run(
      `UPDATE webhooks SET attempts = attempts + 1, next_attempt_at = :retryAt, problem = :problem, owner = NULL
       WHERE seq = :seq`,
      { seq, problem: problem ?? null, retryAt: retryAt ?? null },
    )
  }

  list(task_id: string, { limit, cursor }: PageQuery): Page<Webhook> {
    const rows = this.db.all<Webhook>(
      `SELECT id, body ->> '$.type' AS type, seq, attempts, next_attempt_at, problem,
         iif(next_attempt_at IS NOT NULL, 'pending', iif(problem IS NULL, 'delivered', 'failed')) AS state
       FROM webhooks WHERE session_id = :task_id AND seq > :after ORDER BY seq LIMIT :limit + 1`,
      { task_id, after: readCursor(cursor, 0).at, limit },
    )
    return toPage(rows, limit, ({ seq }) => String(seq))
  }

  retry(task_id: string, now: number): void {
    this.db.run(
      'UPDATE webhooks SET attempts = 0, next_attempt_at = :now WHERE session_id = :task_id AND problem IS NOT NULL',
      { task_id, now },
    )
  }

  /** Made on first use. */
  secret(): string {
    return this.db.transaction(
      () => this.db.column<string>('SELECT secret FROM webhook_secret')[0] ?? this.renewSecret(),
    )
  }

  renewSecret(): string {
    const secret = `whsec_${randomBytes(32).toString('base64')}`
    this.db.run('REPLACE INTO webhook_secret VALUES (1, :secret)', { secret })
    return secret
  }

  private pending(): Pending[] {
    return this.db.all<Pending>(
      `SELECT seq, session_id AS task_id, next_attempt_at AS at, owner FROM webhooks
       WHERE next_attempt_at IS NOT NULL ORDER BY next_attempt_at, seq`,
    )
  }

  private claim(seq: number): DueWebhook[] {
    return this.db.all<DueWebhook>(
      `UPDATE webhooks SET owner = :owner WHERE seq = :seq
       RETURNING seq, id, session_id AS task_id, body, attempts,
         (SELECT callback_url FROM tasks WHERE tasks.session_id = webhooks.session_id) AS url`,
      { seq, owner: this.owners.claim() },
    )
  }
}
