ALTER TABLE tasks ADD COLUMN callback_url TEXT;
CREATE INDEX tasks_with_callback ON tasks (state ->> '$.status') WHERE callback_url IS NOT NULL;

CREATE TABLE webhooks (
  -- Of the event that it tells of.
  seq INTEGER PRIMARY KEY,
  id TEXT NOT NULL,
  session_id TEXT NOT NULL REFERENCES sessions (id),
  body TEXT NOT NULL,
  attempts INTEGER NOT NULL DEFAULT 0,
  -- Null once it has arrived, or Loom has given up.
  next_attempt_at INTEGER,
  problem TEXT,
  -- The process that is sending it.
  owner TEXT
) STRICT;
CREATE INDEX webhooks_by_task ON webhooks (session_id);
CREATE INDEX webhooks_pending ON webhooks (next_attempt_at) WHERE next_attempt_at IS NOT NULL;

CREATE TABLE webhook_secret (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  secret TEXT NOT NULL
) STRICT;

-- The user's switches for a workspace's own MCP servers. An empty `tool` is the server itself.
CREATE TABLE mcp_switches (
  workspace TEXT NOT NULL,
  server TEXT NOT NULL,
  tool TEXT NOT NULL,
  enabled INTEGER NOT NULL,
  PRIMARY KEY (workspace, server, tool)
) STRICT, WITHOUT ROWID;
