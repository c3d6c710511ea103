-- Which messages hold which runs of up to three characters. It keeps neither text nor positions.
CREATE VIRTUAL TABLE message_terms USING fts5 (
  terms, content = '', contentless_delete = 1, detail = none, tokenize = 'ascii'
);

-- The messages that the next search must index first. Doing it here would lock the database for long.
CREATE TABLE unindexed (
  seq INTEGER PRIMARY KEY REFERENCES messages (seq) ON DELETE CASCADE
) STRICT;
INSERT INTO unindexed SELECT seq FROM messages;

-- A trigger, so that it also holds for an earlier Loom that is still open.
CREATE TRIGGER await_index AFTER INSERT ON messages BEGIN
  INSERT INTO unindexed VALUES (new.seq);
END;

-- What each message showed the model of a file. seen_files is the sum of these along the current branch.
CREATE TABLE sightings (
  seq INTEGER NOT NULL REFERENCES messages (seq) ON DELETE CASCADE,
  path TEXT NOT NULL,
  hash TEXT NOT NULL,
  PRIMARY KEY (seq, path)
) STRICT, WITHOUT ROWID;

-- Earlier formats did not say when a file was seen, only that it was by the last message.
INSERT INTO sightings SELECT head, path, hash FROM seen_files JOIN sessions ON sessions.id = session_id
WHERE head IS NOT NULL;
