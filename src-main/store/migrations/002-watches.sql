ALTER TABLE changes ADD COLUMN certainty TEXT NOT NULL DEFAULT 'exact';
CREATE INDEX operations_by_workspace ON operations (workspace, id);
CREATE INDEX operations_by_session ON operations (session_id);
CREATE INDEX changes_by_undo ON changes (undone_by) WHERE undone_by IS NOT NULL;

-- A call whose changes are found by looking at the workspace before and after it.
CREATE TABLE watches (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  session_id TEXT NOT NULL REFERENCES sessions (id),
  workspace TEXT NOT NULL,
  turn INTEGER NOT NULL,
  call_id TEXT NOT NULL,
  tool TEXT NOT NULL,
  title TEXT NOT NULL,
  -- running, background or closed.
  state TEXT NOT NULL,
  owner TEXT NOT NULL,
  -- Those of the first look, so that the second needs no config.
  limits TEXT,
  changes INTEGER NOT NULL DEFAULT 0,
  -- What it changed that is not recorded, and the folders that no look goes into.
  gaps TEXT NOT NULL DEFAULT '[]',
  unwatched TEXT NOT NULL DEFAULT '[]'
) STRICT;
CREATE INDEX watches_by_session ON watches (session_id);
CREATE INDEX watches_open ON watches (workspace) WHERE state <> 'closed';

-- Format 1 recorded nothing of what commands did.
INSERT INTO watches (session_id, workspace, turn, call_id, tool, title, state, owner, gaps)
SELECT session_id, workspace, turn, call_id, tool, 'Run a command', 'closed', '',
  '["A command ran before Loom recorded commands. What it changed stays as it is."]'
FROM started_calls JOIN sessions ON sessions.id = session_id
WHERE tool = 'shell_execute' ORDER BY started_at;

-- Each workspace as the latest look found it.
CREATE TABLE baselines (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  workspace TEXT NOT NULL UNIQUE,
  -- Goes up with each write, so that another process knows that its copy is old.
  version INTEGER NOT NULL,
  -- The latest operation at the time of that look.
  operation INTEGER NOT NULL
) STRICT;

CREATE TABLE baseline_entries (
  baseline INTEGER NOT NULL REFERENCES baselines (id) ON DELETE CASCADE,
  path TEXT NOT NULL,
  entry TEXT NOT NULL,
  PRIMARY KEY (baseline, path)
) STRICT, WITHOUT ROWID;
