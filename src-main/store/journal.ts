import type { Notice } from '@shared/messages'
import { ChangeQueries, type NewChange, type StoredStep, type UndoStep } from './changes'
import { type Database, fromJson } from './database'
import type { MessageQueries } from './messages'
import type { Owners } from './owners'

export interface StoredWrite extends StoredStep {
  /** Absolute. */
  path: string
}

/** What becomes true in the store once an operation's files are all written. */
export type Effect =
  | { type: 'call'; changes: NewChange[]; notice?: Notice }
  | { type: 'undo'; changes: { id: number; step: UndoStep }[]; notice: Notice }
  | { type: 'redo'; changes: { id: number }[]; notice: Notice }

export interface NewOperation {
  sessionId: string
  workspace: string
  /** `StoredWrite[]` as JSON, which reaches the store's thread much sooner than its objects would. */
  writes: string
  /** An `Effect`, likewise. */
  effect: string
}

export interface PendingOperation {
  id: number
  writes: StoredWrite[]
}

export class JournalQueries {
  private readonly db: Database
  private readonly owners: Owners
  private readonly messages: MessageQueries

  constructor(db: Database, owners: Owners, messages: MessageQueries) {
    this.db = db
    this.owners = owners
    this.messages = messages
  }

  begin({ sessionId, workspace, writes, effect }: NewOperation): number {
    return this.db.run(
      `INSERT INTO operations (session_id, workspace, state, owner, writes, effect, created_at)
       VALUES (:sessionId, :workspace, 'pending', :owner, :writes, :effect, :now)`,
      {
        sessionId,
        workspace,
        owner: this.owners.claim(),
        writes,
        effect,
        now: Date.now(),
      },
    )
  }

  finish(operation: number): void {
    this.db.transaction(() => {
      const row = this.db.get<{ session_id: string; effect: string }>(
        `UPDATE operations SET state = 'done' WHERE id = :operation AND state = 'pending'
         RETURNING session_id, effect`,
        { operation },
      )
      if (row) this.applyEffect(operation, row.session_id, fromJson<Effect>(row.effect))
    })
  }

  abandon(operation: number): void {
    this.db.run(`UPDATE operations SET state = 'rolled_back' WHERE id = :operation`, { operation })
  }

  /** The workspaces in which a dead process left an operation pending. */
  interruptedWorkspaces(): string[] {
    return this.db
      .all<{ workspace: string; owner: string }>(
        `SELECT workspace, owner FROM operations WHERE state = 'pending'`,
      )
      .filter(({ owner }) => !this.owners.isAlive(owner))
      .map(({ workspace }) => workspace)
  }

  /** For the holder of the workspace's lock, who can be sure that nobody is at work on them. */
  pending(workspace: string): PendingOperation[] {
    return this.db
      .all<{ id: number; writes: string }>(
        `SELECT id, writes FROM operations WHERE state = 'pending' AND workspace = :workspace ORDER BY id`,
        { workspace },
      )
      .map(({ id, writes }) => ({ id, writes: fromJson<StoredWrite[]>(writes) }))
  }

  private applyEffect(operation: number, sessionId: string, effect: Effect): void {
    if (effect.notice) this.messages.enqueue(sessionId, effect.notice)
    if (effect.type === 'call') {
      const changes = new ChangeQueries(this.db)
      for (const change of effect.changes) changes.add(sessionId, change)
      return
    }
    for (const change of effect.changes) {
      const step = 'step' in change ? JSON.stringify(change.step) : null
      this.db.run('UPDATE changes SET undone_by = :by, undo_step = :step WHERE id = :id', {
        id: change.id,
        by: step === null ? null : operation,
        step,
      })
    }
  }
}
