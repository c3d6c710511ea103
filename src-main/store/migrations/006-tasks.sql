ALTER TABLE sessions ADD COLUMN kind TEXT NOT NULL DEFAULT 'conversation';
ALTER TABLE sessions ADD COLUMN parent_id TEXT REFERENCES sessions (id);
ALTER TABLE sessions ADD COLUMN parent_call TEXT;
ALTER TABLE sessions ADD COLUMN subtask TEXT;
-- Where a child's changes are recorded, as JSON.
ALTER TABLE sessions ADD COLUMN ledger TEXT;
CREATE INDEX sessions_by_parent ON sessions (parent_id) WHERE parent_id IS NOT NULL;

-- A task is a session too, which gives it a lease, an inbox and a changelog.
CREATE TABLE tasks (
  session_id TEXT PRIMARY KEY REFERENCES sessions (id),
  goal TEXT NOT NULL,
  state TEXT NOT NULL,
  -- Any process may set it. The one that runs the task heeds it.
  paused INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE subtasks (
  session_id TEXT NOT NULL REFERENCES sessions (id),
  id TEXT NOT NULL,
  position INTEGER NOT NULL,
  status TEXT NOT NULL,
  state TEXT NOT NULL,
  PRIMARY KEY (session_id, id)
) STRICT;

CREATE TABLE task_events (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  session_id TEXT NOT NULL REFERENCES sessions (id),
  at INTEGER NOT NULL,
  event TEXT NOT NULL
) STRICT;
CREATE INDEX task_events_by_task ON task_events (session_id);

CREATE TABLE memories (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  session_id TEXT NOT NULL REFERENCES sessions (id),
  subtask TEXT NOT NULL,
  type TEXT NOT NULL,
  text TEXT NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX memories_by_task ON memories (session_id);

CREATE TABLE lessons (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  workspace TEXT NOT NULL,
  kind TEXT NOT NULL,
  text TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  used_at INTEGER NOT NULL
) STRICT;
CREATE INDEX lessons_by_workspace ON lessons (workspace);
