import type { Database } from './database'
import type { Owners } from './owners'
import { noSuchSession } from './sessions'

/** `abandoned`: the lease is ours, and its last holder died with it. */
export type Acquisition = 'free' | 'abandoned' | 'held_elsewhere'

/** One process at a time may add to a session's history. */
export class LeaseQueries {
  private readonly db: Database
  private readonly owners: Owners

  constructor(db: Database, owners: Owners) {
    this.db = db
    this.owners = owners
  }

  acquire(id: string): Acquisition {
    return this.db.transaction(() => {
      const row = this.db.get<{ owner: string | null }>('SELECT owner FROM sessions WHERE id = :id', { id })
      if (!row) throw noSuchSession(id)
      const other = row.owner === this.owners.self ? null : row.owner
      if (other !== null && this.owners.isAlive(other)) return 'held_elsewhere'
      this.db.run('UPDATE sessions SET owner = :owner, stop_requested = 0 WHERE id = :id', {
        id,
        owner: this.owners.claim(),
      })
      return other === null ? 'free' : 'abandoned'
    })
  }

  release(id: string): void {
    this.db.run('UPDATE sessions SET owner = NULL WHERE id = :id AND owner = :owner', {
      id,
      owner: this.owners.self,
    })
  }

  /** The sessions whose holder is dead. */
  abandoned(): string[] {
    return this.db
      .all<{ id: string; owner: string }>('SELECT id, owner FROM sessions WHERE owner IS NOT NULL')
      .filter(({ owner }) => !this.owners.isAlive(owner))
      .map(({ id }) => id)
  }

  requestStop(id: string): void {
    this.db.run('UPDATE sessions SET stop_requested = 1 WHERE id = :id AND owner IS NOT NULL', { id })
  }

  stopRequested(id: string): boolean {
    return this.db.get('SELECT 1 FROM sessions WHERE id = :id AND stop_requested', { id }) !== undefined
  }
}
