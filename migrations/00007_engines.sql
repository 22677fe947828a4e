-- +goose Up

-- Where a run that an older engine had left asleep went on under a newer one. Playing
-- its commands from the start may no longer lead there, so the snapshot is kept for good.
CREATE TABLE run_resumptions (
    run_id       TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    engine       INTEGER NOT NULL, -- the version that the hashes come from after it
    commands     INTEGER NOT NULL, -- how many had been applied
    session_time INTEGER NOT NULL,
    ticks        INTEGER NOT NULL,
    hash         TEXT NOT NULL,
    snapshot     BLOB NOT NULL,
    PRIMARY KEY (run_id, engine)
) STRICT;

-- What a change of engine has done to the run, if a person must know.
ALTER TABLE runs ADD COLUMN notice TEXT NOT NULL DEFAULT '';

-- The version that all of the sweep's rows come from.
ALTER TABLE sweeps ADD COLUMN engine INTEGER NOT NULL DEFAULT 1;

-- +goose StatementBegin
CREATE TRIGGER resumption_added AFTER INSERT ON run_resumptions BEGIN
    UPDATE runs SET bytes = bytes + 100 + length(new.snapshot) WHERE id = new.run_id;
END;

CREATE TRIGGER command_rewritten AFTER UPDATE OF command ON run_commands BEGIN
    UPDATE runs SET bytes = bytes + length(new.command) - length(old.command) WHERE id = new.run_id;
END;
-- +goose StatementEnd
