CREATE TABLE workspaces (
  path TEXT PRIMARY KEY,
  opened_at INTEGER NOT NULL
) STRICT;

CREATE TABLE sessions (
  id TEXT PRIMARY KEY,
  workspace TEXT NOT NULL,
  title TEXT NOT NULL DEFAULT '',
  model TEXT NOT NULL,
  permission_mode TEXT NOT NULL,
  head INTEGER,
  turns INTEGER NOT NULL DEFAULT 0,
  input_tokens INTEGER NOT NULL DEFAULT 0,
  output_tokens INTEGER NOT NULL DEFAULT 0,
  cache_read_tokens INTEGER NOT NULL DEFAULT 0,
  cache_write_tokens INTEGER NOT NULL DEFAULT 0,
  -- What the model was told of its surroundings, kept so that the prefix survives a restart.
  briefing TEXT,
  todos TEXT NOT NULL DEFAULT '[]',
  -- The process that holds the lease.
  owner TEXT,
  stop_requested INTEGER NOT NULL DEFAULT 0,
  created_at INTEGER NOT NULL,
  updated_at INTEGER NOT NULL
) STRICT;
CREATE INDEX sessions_by_use ON sessions (updated_at, id);
CREATE INDEX sessions_by_workspace ON sessions (workspace, updated_at, id);
CREATE INDEX sessions_by_owner ON sessions (owner) WHERE owner IS NOT NULL;

CREATE TABLE messages (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  session_id TEXT NOT NULL REFERENCES sessions (id),
  parent INTEGER,
  turn INTEGER NOT NULL,
  created_at INTEGER NOT NULL,
  body TEXT NOT NULL
) STRICT;
CREATE INDEX messages_by_session ON messages (session_id);

CREATE TABLE inbox (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  session_id TEXT NOT NULL REFERENCES sessions (id),
  body TEXT NOT NULL
) STRICT;

-- Written before a call with effects runs. After a crash, a call without a row here is known not to have run.
CREATE TABLE started_calls (
  session_id TEXT NOT NULL REFERENCES sessions (id),
  call_id TEXT NOT NULL,
  turn INTEGER NOT NULL,
  tool TEXT NOT NULL,
  allowed_by TEXT NOT NULL,
  started_at INTEGER NOT NULL,
  PRIMARY KEY (session_id, call_id)
) STRICT;

CREATE TABLE seen_files (
  session_id TEXT NOT NULL REFERENCES sessions (id),
  path TEXT NOT NULL,
  hash TEXT NOT NULL,
  PRIMARY KEY (session_id, path)
) STRICT;

CREATE TABLE grants (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  workspace TEXT NOT NULL,
  kind TEXT NOT NULL,
  target TEXT NOT NULL,
  UNIQUE (workspace, kind, target)
) STRICT;

-- The journal. Each set of writes is recorded here, as pending, before the first file is touched.
CREATE TABLE operations (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  session_id TEXT NOT NULL REFERENCES sessions (id),
  workspace TEXT NOT NULL,
  state TEXT NOT NULL,
  owner TEXT NOT NULL,
  writes TEXT NOT NULL,
  effect TEXT NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX operations_pending ON operations (id) WHERE state = 'pending';

CREATE TABLE changes (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  session_id TEXT NOT NULL REFERENCES sessions (id),
  turn INTEGER NOT NULL,
  call_id TEXT NOT NULL,
  tool TEXT NOT NULL,
  path TEXT NOT NULL,
  step TEXT NOT NULL,
  made_folders TEXT NOT NULL,
  -- While the change is undone: the undo, and what it did to this path. Redo inverts that.
  undone_by INTEGER REFERENCES operations (id),
  undo_step TEXT,
  created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX changes_by_session ON changes (session_id);
