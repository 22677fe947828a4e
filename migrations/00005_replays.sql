-- +goose Up

-- The version of the engine that the run's hashes come from.
ALTER TABLE runs ADD COLUMN engine INTEGER NOT NULL DEFAULT 1;
-- How a run came about, if not by being started: 'branch', 'rerun' or 'import', and a note on that for a person.
ALTER TABLE runs ADD COLUMN origin TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN note TEXT NOT NULL DEFAULT '';
