-- +goose Up

-- The rules and the seats of a run that is played in a room, as JSON. Null for any other run.
ALTER TABLE runs ADD COLUMN room BLOB;
