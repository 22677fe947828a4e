-- +goose Up

-- The revision of the project that a playtest's link gives its visitors.
ALTER TABLE links ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;

-- The project that a run began with, if that is no revision, as for a tester's.
ALTER TABLE runs ADD COLUMN file BLOB;

-- A tester plays in their own browser, and this is the last save that it sent. It outlasts its link.
CREATE TABLE testers (
    id       TEXT PRIMARY KEY,
    project  TEXT    NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
    ordinal  INTEGER NOT NULL, -- counts the project's testers from 1
    link     TEXT REFERENCES links (id) ON DELETE SET NULL,
    visitor  TEXT    NOT NULL, -- which of the link's visitors it is, or '' for an imported save
    label    TEXT    NOT NULL, -- the link's, or the file's name
    started  INTEGER NOT NULL, -- Unix milliseconds
    seen     INTEGER NOT NULL,
    serial   INTEGER NOT NULL, -- the save's, which counts up
    run      TEXT REFERENCES runs (id) ON DELETE SET NULL, -- its replay, once one has been made of this save
    progress BLOB    NOT NULL, -- JSON
    save     BLOB    NOT NULL
) STRICT;

CREATE INDEX testers_by_project ON testers (project, ordinal);
CREATE UNIQUE INDEX testers_by_link ON testers (link, visitor);
CREATE INDEX testers_by_run ON testers (run) WHERE run IS NOT NULL;

-- +goose StatementBegin
CREATE TRIGGER run_file_added AFTER INSERT ON runs WHEN new.file IS NOT NULL BEGIN
    UPDATE runs SET bytes = bytes + length(new.file) WHERE id = new.id;
END;

CREATE TRIGGER tester_added AFTER INSERT ON testers BEGIN
    UPDATE projects SET bytes = bytes + 100 + length(new.progress) + length(new.save) WHERE id = new.project;
END;

CREATE TRIGGER tester_saved AFTER UPDATE OF save ON testers BEGIN
    UPDATE projects SET bytes = bytes + length(new.progress) + length(new.save) - length(old.progress) - length(old.save) WHERE id = new.project;
END;

CREATE TRIGGER tester_deleted AFTER DELETE ON testers BEGIN
    UPDATE projects SET bytes = bytes - 100 - length(old.progress) - length(old.save) WHERE id = old.project;
END;
-- +goose StatementEnd
