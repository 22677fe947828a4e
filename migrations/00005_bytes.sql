-- These triggers keep the bytes of runs, sweeps and projects, which the limit on disk reads.
-- A row counts as what it holds, and 100 for its keys and small columns. Rows that go only
-- with their parent need no trigger for that.

-- +goose Up

-- +goose StatementBegin
CREATE TRIGGER checkpoint_added AFTER INSERT ON checkpoints BEGIN
    UPDATE projects SET bytes = bytes + 100 + length(new.file) WHERE id = new.project;
END;

CREATE TRIGGER checkpoint_deleted AFTER DELETE ON checkpoints BEGIN
    UPDATE projects SET bytes = bytes - 100 - length(old.file) WHERE id = old.project;
END;

CREATE TRIGGER batch_added AFTER INSERT ON batches BEGIN
    UPDATE projects SET bytes = bytes + 100 + length(new.edits) WHERE id = new.project;
END;

CREATE TRIGGER batch_deleted AFTER DELETE ON batches BEGIN
    UPDATE projects SET bytes = bytes - 100 - length(old.edits) WHERE id = old.project;
END;

CREATE TRIGGER link_added AFTER INSERT ON links BEGIN
    UPDATE projects SET bytes = bytes + 100 WHERE id = new.project;
END;

CREATE TRIGGER link_deleted AFTER DELETE ON links BEGIN
    UPDATE projects SET bytes = bytes - 100 WHERE id = old.project;
END;

CREATE TRIGGER run_added AFTER INSERT ON runs BEGIN
    UPDATE runs SET bytes = bytes + 100 + length(new.parameters) + octet_length(new.scenario) WHERE id = new.id;
END;

CREATE TRIGGER command_added AFTER INSERT ON run_commands BEGIN
    UPDATE runs SET bytes = bytes + 100 + length(new.command) WHERE id = new.run_id;
END;

CREATE TRIGGER snapshot_added AFTER INSERT ON run_snapshots BEGIN
    UPDATE runs SET bytes = bytes + 100 + length(new.snapshot) WHERE id = new.run_id;
END;

CREATE TRIGGER snapshot_emptied AFTER UPDATE ON run_snapshots BEGIN
    UPDATE runs SET bytes = bytes + length(new.snapshot) - length(old.snapshot) WHERE id = new.run_id;
END;

CREATE TRIGGER snapshot_deleted AFTER DELETE ON run_snapshots BEGIN
    UPDATE runs SET bytes = bytes - 100 - length(old.snapshot) WHERE id = old.run_id;
END;

CREATE TRIGGER result_added AFTER INSERT ON run_results BEGIN
    UPDATE runs SET bytes = bytes + 100 + length(new.result) WHERE id = new.run_id;
END;

CREATE TRIGGER run_resized AFTER UPDATE OF bytes ON runs WHEN new.link IS NULL BEGIN
    UPDATE projects SET bytes = bytes + new.bytes - old.bytes WHERE id = new.project;
END;

CREATE TRIGGER run_deleted AFTER DELETE ON runs WHEN old.link IS NULL BEGIN
    UPDATE projects SET bytes = bytes - old.bytes WHERE id = old.project;
END;

CREATE TRIGGER sweep_added AFTER INSERT ON sweeps BEGIN
    UPDATE sweeps SET bytes = bytes + 100 + length(new.description) WHERE id = new.id;
END;

CREATE TRIGGER sweep_row_added AFTER INSERT ON sweep_rows BEGIN
    UPDATE sweeps SET bytes = bytes + 100 + length(new.outcome) WHERE id = new.sweep;
END;

CREATE TRIGGER sweep_resized AFTER UPDATE OF bytes ON sweeps BEGIN
    UPDATE projects SET bytes = bytes + new.bytes - old.bytes WHERE id = new.project;
END;

CREATE TRIGGER sweep_deleted AFTER DELETE ON sweeps BEGIN
    UPDATE projects SET bytes = bytes - old.bytes WHERE id = old.project;
END;
-- +goose StatementEnd
