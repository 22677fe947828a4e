-- Times are Unix milliseconds.

-- +goose Up
PRAGMA application_id = 0x546B4C6D; -- "TkLm"

CREATE TABLE projects (
    id        TEXT PRIMARY KEY,
    owner     TEXT    NOT NULL, -- an account's id, or '' in personal mode
    name      TEXT    NOT NULL,
    revision  INTEGER NOT NULL,
    updated   INTEGER NOT NULL,
    deleted   INTEGER,
    runs_made INTEGER NOT NULL DEFAULT 0,
    bytes     INTEGER NOT NULL DEFAULT 0 -- of all that it holds, but for copies
) STRICT;

CREATE INDEX projects_by_owner ON projects (owner);

-- A project at a revision is the latest checkpoint up to it, and the batches since. A revision that
-- lacks any of them has been cleared from the history.
CREATE TABLE checkpoints (
    project  TEXT    NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    file     BLOB    NOT NULL,
    PRIMARY KEY (project, revision)
) STRICT;

-- The id is the sender's, and makes a retry harmless. A restored version has a
-- checkpoint and no batch.
CREATE TABLE batches (
    project  TEXT    NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    id       TEXT    NOT NULL,
    edits    BLOB    NOT NULL,
    PRIMARY KEY (project, revision),
    UNIQUE (project, id)
) STRICT;

-- A version marks a revision for the history. An automatic one has no name.
CREATE TABLE versions (
    project  TEXT    NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    name     TEXT    NOT NULL DEFAULT '',
    note     TEXT    NOT NULL DEFAULT '',
    created  INTEGER NOT NULL,
    PRIMARY KEY (project, revision)
) STRICT;

CREATE TABLE links (
    id         TEXT PRIMARY KEY,
    project    TEXT    NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
    token_hash BLOB    NOT NULL UNIQUE,
    role       TEXT    NOT NULL,
    label      TEXT    NOT NULL, -- tells its maker who has it
    created    INTEGER NOT NULL
) STRICT;

CREATE INDEX links_by_project ON links (project);
