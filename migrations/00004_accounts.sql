-- Times are Unix milliseconds. Only a hash of each token is stored.

-- +goose Up
CREATE TABLE accounts (
    id       TEXT PRIMARY KEY,
    name     TEXT    NOT NULL,
    folded   TEXT    NOT NULL UNIQUE, -- the name, as it is compared
    password TEXT    NOT NULL,        -- Argon2id, with its cost and salt
    created  INTEGER NOT NULL
) STRICT;

CREATE TABLE passes (
    id         TEXT PRIMARY KEY,
    kind       TEXT    NOT NULL, -- sign-in, token or invitation
    account    TEXT REFERENCES accounts (id) ON DELETE CASCADE, -- null for the first account's invitation
    label      TEXT    NOT NULL,
    token_hash BLOB    NOT NULL UNIQUE,
    created    INTEGER NOT NULL,
    expires    INTEGER
) STRICT;

CREATE INDEX passes_by_account ON passes (account, kind);
