import type { ProcessDefinition } from '@shared/process-definition'
import type { ProcessSource } from '@shared/processes'
import { type Database, fromJson } from './database'

/** A process as it was read. A task stores this, and so keeps what it began with. */
export interface ReadProcess {
  definition: ProcessDefinition
  source: ProcessSource
  warnings: string[]
  /** The package whose tools and assets may be used. */
  folder: string | null
}

export interface ProcessChoice {
  process: string
  chosen_by: 'session' | 'workspace'
}

export class ProcessQueries {
  private readonly db: Database

  constructor(db: Database) {
    this.db = db
  }

  /** The session's own choice, else the workspace's. */
  chosen(workspace: string, id?: string): ProcessChoice | undefined {
    return this.db.get<ProcessChoice>(
      `SELECT process, 'session' AS chosen_by FROM sessions WHERE id = :id AND process IS NOT NULL
       UNION ALL SELECT process, 'workspace' FROM active_processes WHERE workspace = :workspace
       ORDER BY chosen_by`,
      { workspace, id: id ?? null },
    )
  }

  /** It holds for every session of the workspace, so their own choices go. */
  choose(workspace: string, process: string): void {
    this.db.transaction(() => {
      this.db.run('INSERT OR REPLACE INTO active_processes VALUES (:workspace, :process)', {
        workspace,
        process,
      })
      this.db.run('UPDATE sessions SET process = NULL WHERE workspace = :workspace AND process IS NOT NULL', {
        workspace,
      })
    })
  }

  /** The workspaces in which it is chosen, also by a single session. */
  whereChosen(process: string): string[] {
    return this.db.column<string>(
      `SELECT workspace FROM active_processes WHERE process = :process
       UNION SELECT workspace FROM sessions WHERE process = :process`,
      { process },
    )
  }

  /** Gives each choice of this process in the workspace another, or with null takes it back. */
  replace(workspace: string, process: string, next: string | null): void {
    const chosen = { workspace, process }
    const where = 'WHERE workspace = :workspace AND process = :process'
    this.db.transaction(() => {
      this.db.run(`UPDATE sessions SET process = :next ${where}`, { ...chosen, next })
      if (next === null) this.db.run(`DELETE FROM active_processes ${where}`, chosen)
      else this.db.run(`UPDATE active_processes SET process = :next ${where}`, { ...chosen, next })
    })
  }

  ofTask(id: string): ReadProcess | undefined {
    const [json] = this.db.column<string | null>('SELECT process FROM tasks WHERE session_id = :id', { id })
    return json ? fromJson<ReadProcess>(json) : undefined
  }
}
