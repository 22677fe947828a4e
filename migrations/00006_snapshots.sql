-- +goose Up

-- A run that is halted at a breakpoint owes no time when it wakes.
ALTER TABLE run_commands ADD COLUMN halted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE run_snapshots ADD COLUMN halted INTEGER NOT NULL DEFAULT 0;

-- A large snapshot is written a part at a time, so that other writes get in between. Its row in
-- run_snapshots holds the first part, and comes last. A branch's parts come before even its run
-- does, so there is no foreign key.
CREATE TABLE snapshot_parts (
    run_id TEXT    NOT NULL,
    serial INTEGER NOT NULL, -- the snapshot's
    part   INTEGER NOT NULL, -- from 1
    data   BLOB    NOT NULL,
    PRIMARY KEY (run_id, serial, part)
) STRICT;

-- +goose StatementBegin
CREATE TRIGGER part_added AFTER INSERT ON snapshot_parts BEGIN
    UPDATE runs SET bytes = bytes + 100 + length(new.data) WHERE id = new.run_id;
END;

CREATE TRIGGER part_deleted AFTER DELETE ON snapshot_parts BEGIN
    UPDATE runs SET bytes = bytes - 100 - length(old.data) WHERE id = old.run_id;
END;

CREATE TRIGGER parts_adopted AFTER INSERT ON runs BEGIN
    UPDATE runs SET bytes = bytes + (SELECT coalesce(sum(100 + length(data)), 0) FROM snapshot_parts WHERE run_id = new.id) WHERE id = new.id;
END;

CREATE TRIGGER parts_orphaned AFTER DELETE ON runs BEGIN
    DELETE FROM snapshot_parts WHERE run_id = old.id;
END;
-- +goose StatementEnd
