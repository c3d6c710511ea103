-- A name, an absolute path or 'off', where one was named for this session alone.
ALTER TABLE sessions ADD COLUMN process TEXT;
-- The whole definition that the task began with, as JSON.
ALTER TABLE tasks ADD COLUMN process TEXT;

CREATE TABLE active_processes (
  workspace TEXT PRIMARY KEY,
  process TEXT NOT NULL
) STRICT;
