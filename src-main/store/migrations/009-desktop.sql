-- How its turn has ended since the user last looked: 1 completed, 2 failed.
ALTER TABLE sessions ADD COLUMN unread INTEGER NOT NULL DEFAULT 0;
CREATE INDEX sessions_unread ON sessions (updated_at) WHERE unread <> 0;

-- What was typed and not sent. `place` is a session's id, or a workspace's path for its next session.
CREATE TABLE drafts (
  place TEXT PRIMARY KEY,
  session_id TEXT REFERENCES sessions (id),
  text TEXT NOT NULL,
  -- The ids of its parts, in order.
  parts TEXT NOT NULL
) STRICT;

-- A draft's images and files. They are apart, so that saving its text does not write them again.
CREATE TABLE draft_parts (
  place TEXT NOT NULL,
  id TEXT NOT NULL,
  session_id TEXT REFERENCES sessions (id),
  content TEXT NOT NULL,
  PRIMARY KEY (place, id)
) STRICT;
