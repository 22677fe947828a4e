-- +goose Up

-- What was left out of a tab's batch, as JSON, so that a retry is told the same.
ALTER TABLE batches ADD COLUMN unmerged BLOB;

-- +goose StatementBegin
CREATE TRIGGER unmerged_added AFTER INSERT ON batches WHEN new.unmerged IS NOT NULL BEGIN
    UPDATE projects SET bytes = bytes + length(new.unmerged) WHERE id = new.project;
END;

CREATE TRIGGER unmerged_deleted AFTER DELETE ON batches WHEN old.unmerged IS NOT NULL BEGIN
    UPDATE projects SET bytes = bytes - length(old.unmerged) WHERE id = old.project;
END;
-- +goose StatementEnd

-- A revision is a version once for each of its names, or else once with none.
CREATE TABLE named_versions (
    project  TEXT    NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    name     TEXT    NOT NULL DEFAULT '',
    note     TEXT    NOT NULL DEFAULT '',
    created  INTEGER NOT NULL,
    PRIMARY KEY (project, revision, name)
) STRICT;

INSERT INTO named_versions SELECT project, revision, name, note, created FROM versions;
DROP TABLE versions;
ALTER TABLE named_versions RENAME TO versions;
