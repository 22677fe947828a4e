-- +goose Up

CREATE TABLE runs (
    number     INTEGER PRIMARY KEY,
    id         TEXT NOT NULL UNIQUE,
    project    TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
    revision   INTEGER NOT NULL, -- of the project, which the run is pinned to
    scenario   TEXT NOT NULL,
    parameters BLOB NOT NULL,    -- JSON, the scenario's included
    seed       INTEGER NOT NULL, -- the bits of an unsigned number
    started_at INTEGER NOT NULL  -- Unix nanoseconds, as is every _at here
) STRICT;

CREATE INDEX runs_by_project ON runs (project, number);

CREATE TABLE run_commands (
    run_id       TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    serial       INTEGER NOT NULL, -- from 1
    session_time INTEGER NOT NULL, -- nanoseconds
    ticks        INTEGER NOT NULL,
    due_at       INTEGER NOT NULL, -- when session_time fell due on the wall clock
    command      BLOB NOT NULL,    -- JSON
    PRIMARY KEY (run_id, serial)
) STRICT, WITHOUT ROWID;

CREATE TABLE run_snapshots (
    run_id       TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    serial       INTEGER NOT NULL, -- from 1, with gaps where old ones are thinned out
    commands     INTEGER NOT NULL, -- how many had been applied
    session_time INTEGER NOT NULL,
    ticks        INTEGER NOT NULL,
    due_at       INTEGER NOT NULL,
    hash         TEXT NOT NULL,
    snapshot     BLOB NOT NULL,
    PRIMARY KEY (run_id, serial)
) STRICT;

-- What an ended run shows, as JSON, so that it opens without being run again.
CREATE TABLE run_results (
    run_id   TEXT PRIMARY KEY REFERENCES runs (id) ON DELETE CASCADE,
    ended_at INTEGER NOT NULL,
    result   BLOB NOT NULL
) STRICT;
