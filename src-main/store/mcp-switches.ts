import type { Database } from './database'

export interface McpSwitch {
  server: string
  /** Empty for the server itself. */
  tool: string
  enabled: boolean
}

/** What the user has switched of a workspace's own servers, since Loom writes nothing into a workspace. */
export class McpSwitchQueries {
  private readonly db: Database

  constructor(db: Database) {
    this.db = db
  }

  list(workspace: string): McpSwitch[] {
    const sql = 'SELECT server, tool, enabled FROM mcp_switches WHERE workspace = :workspace'
    return this.db
      .all<{ server: string; tool: string; enabled: number }>(sql, { workspace })
      .map((row) => ({ ...row, enabled: row.enabled === 1 }))
  }

  set(workspace: string, server: string, tools: string[], enabled: boolean): void {
    const sql = `INSERT OR REPLACE INTO mcp_switches
      SELECT :workspace, :server, value, :enabled FROM json_each(:tools)`
    this.db.run(sql, { workspace, server, enabled: Number(enabled), tools: JSON.stringify(tools) })
  }
}
