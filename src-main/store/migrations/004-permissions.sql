-- A rule belongs to one workspace or to one session. The user's own are in config.yaml.
CREATE TABLE rules (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  workspace TEXT,
  session_id TEXT REFERENCES sessions (id),
  verdict TEXT NOT NULL,
  rule TEXT NOT NULL,
  CHECK ((workspace IS NULL) <> (session_id IS NULL))
) STRICT;
CREATE UNIQUE INDEX rules_by_workspace ON rules (workspace, verdict, rule);
CREATE UNIQUE INDEX rules_by_session ON rules (session_id, verdict, rule);

-- A grant was exact, so one with a character that means something in a pattern gets the sign for literal text.
INSERT INTO rules (id, workspace, verdict, rule)
SELECT id, workspace, 'allow',
  iif(kind = 'command', 'shell_execute(', 'edit_file(') || iif(target GLOB '*[^A-Za-z0-9 ./_-]*', '=', '') || target || ')'
FROM grants;
DROP TABLE grants;

-- The hash of each file that the user accepted, by its path.
CREATE TABLE trusted_workspaces (
  workspace TEXT PRIMARY KEY,
  files TEXT NOT NULL
) STRICT;

DROP INDEX operations_by_workspace;
