import { type Database, fromJson } from './database'

/** A file's path from the workspace, and the hash of its content. */
export type FileHash = [path: string, hash: string]

export class TrustQueries {
  private readonly db: Database

  constructor(db: Database) {
    this.db = db
  }

  accepted(workspace: string): FileHash[] | undefined {
    const sql = 'SELECT files FROM trusted_workspaces WHERE workspace = :workspace'
    const row = this.db.get<{ files: string }>(sql, { workspace })
    return row && fromJson<FileHash[]>(row.files)
  }

  accept(workspace: string, files: FileHash[]): void {
    const sql = 'INSERT OR REPLACE INTO trusted_workspaces VALUES (:workspace, :files)'
    this.db.run(sql, { workspace, files: JSON.stringify(files) })
  }

  revoke(workspace: string): void {
    this.db.run('DELETE FROM trusted_workspaces WHERE workspace = :workspace', { workspace })
  }
}
