-- Its turn has ended since the user last looked.
ALTER TABLE sessions ADD COLUMN unread INTEGER NOT NULL DEFAULT 0;

-- What was typed and not sent. `session_id` is null for a workspace's next session.
CREATE TABLE drafts (
  workspace TEXT NOT NULL,
  session_id TEXT REFERENCES sessions (id),
  text TEXT NOT NULL,
  images TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX drafts_by_place ON drafts (workspace, coalesce(session_id, ''));
