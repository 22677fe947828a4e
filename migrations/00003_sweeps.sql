-- +goose Up

CREATE TABLE sweeps (
    number      INTEGER PRIMARY KEY,
    id          TEXT    NOT NULL UNIQUE,
    project     TEXT    NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
    revision    INTEGER NOT NULL, -- of the project, which the sweep is pinned to
    person      TEXT    NOT NULL, -- whose share of the cores it runs on
    description BLOB    NOT NULL, -- JSON: what is varied, and what is measured
    runs        INTEGER NOT NULL,
    status      TEXT    NOT NULL, -- running, finished, cancelled or failed
    error       TEXT    NOT NULL DEFAULT '',
    created     INTEGER NOT NULL, -- Unix milliseconds
    bytes       INTEGER NOT NULL DEFAULT 0 -- with its rows
) STRICT;

CREATE INDEX sweeps_by_project ON sweeps (project, number);

-- Rows are stored in order, so a sweep carries on after its last.
CREATE TABLE sweep_rows (
    sweep   TEXT    NOT NULL REFERENCES sweeps (id) ON DELETE CASCADE,
    run     INTEGER NOT NULL, -- from 0
    outcome BLOB    NOT NULL, -- JSON
    PRIMARY KEY (sweep, run)
) STRICT;
