-- +goose Up

-- A copy is a run that a visitor has started through a link that cannot edit. It is no part of the project.
CREATE TABLE runs (
    number     INTEGER PRIMARY KEY,
    id         TEXT NOT NULL UNIQUE,
    project    TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
    ordinal    INTEGER NOT NULL, -- counts the project's runs from 1, and is 0 for a copy
    revision   INTEGER NOT NULL, -- of the project, which the run is pinned to
    engine     INTEGER NOT NULL, -- the version that the run's hashes come from
    scenario   TEXT NOT NULL,
    parameters BLOB NOT NULL,    -- JSON, the scenario's included
    seed       INTEGER NOT NULL, -- the bits of an unsigned number
    started_at INTEGER NOT NULL, -- Unix nanoseconds, as is every _at here
    person     TEXT NOT NULL,    -- whose limits and share of the cores it counts toward
    link       TEXT REFERENCES links (id) ON DELETE CASCADE, -- null unless it is a copy
    visitor    TEXT NOT NULL,    -- which of the link's visitors has the copy
    room       BLOB,             -- JSON: the rules and the seats, if it is played in a room
    origin     TEXT NOT NULL,    -- '' if it was started, or else branch, rerun or import
    note       TEXT NOT NULL,    -- tells a person more of the origin
    bytes      INTEGER NOT NULL DEFAULT 0 -- with its commands, snapshots and result
) STRICT;

CREATE INDEX runs_by_project ON runs (project, ordinal);
CREATE INDEX copies_by_link ON runs (link, visitor) WHERE link IS NOT NULL;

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
    snapshot     BLOB NOT NULL,    -- empty in all but the latest
    PRIMARY KEY (run_id, serial)
) STRICT;

-- What an ended run shows, as JSON, so that it opens without being run again.
CREATE TABLE run_results (
    run_id   TEXT PRIMARY KEY REFERENCES runs (id) ON DELETE CASCADE,
    ended_at INTEGER NOT NULL,
    result   BLOB NOT NULL
) STRICT;
