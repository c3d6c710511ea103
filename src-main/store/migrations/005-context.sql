-- Null leaves it to the model's config.
ALTER TABLE sessions ADD COLUMN thinking TEXT;
-- In US dollars. Null while no request had a known price.
ALTER TABLE sessions ADD COLUMN cost REAL;
-- How full the model's context is, as JSON.
ALTER TABLE sessions ADD COLUMN context TEXT;
