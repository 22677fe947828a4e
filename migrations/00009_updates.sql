-- +goose Up

-- The run takes each saved edit after this revision. It is null for one that follows none.
ALTER TABLE runs ADD COLUMN follows_after INTEGER;

-- A run that wakes needs its updates, and none of its other old commands.
CREATE INDEX run_updates ON run_commands (run_id, serial) WHERE instr(command, '{"type":"update"') = 1;
