// Package store reads and writes what a server keeps in its one SQLite file: projects and their
// history, runs, sweeps, share links, testers and accounts. What it acknowledges is on the disk.
package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"

	"tickloom/migrations"
)

// A Store is an open database, in parts that a caller can hold apart. It is safe for concurrent use.
type Store struct {
	*database
	Projects *Projects
	Runs     *Runs
	Sweeps   *Sweeps
	Links    *Links
	Testers  *Testers
	Accounts *Accounts
}

func newStore(write, read *sql.DB) *Store {
	db := &database{write: write, read: read, now: time.Now, mostBytes: unlimited}
	return &Store{db, &Projects{database: db, drafts: map[string]*draft{}}, &Runs{db}, &Sweeps{db}, &Links{db}, &Testers{db}, &Accounts{db}}
}

// A database is the connections and the limit that the parts of a [Store] share.
type database struct {
	// write is a single connection, so writers queue here and not on SQLite's lock.
	write, read *sql.DB
	now         func() time.Time
	// mostBytes is the limit on disk.
	mostBytes int64
	lock      *flock.Flock
	// full says that the disk had no room for the last write.
	full atomic.Bool
}

// Open opens the database at path, making it or bringing its schema up to date as needed.
// It fails while another Store has it open.
func Open(ctx context.Context, path string) (*Store, error) {
	lock, err := claim(path)
	if err != nil {
		return nil, fmt.Errorf("opening the database %s: %w", path, err)
	}
	db, err := connect(ctx, path)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("opening the database %s: %w", path, err), lock.Unlock())
	}
	db.lock = lock
	// A full disk must not keep the server from starting, and these only take room.
	if err := db.Runs.clearOrphans(ctx); err != nil {
		slog.Warn("parts of unfinished snapshots are kept until the next start", "error", err)
	}
	return db, nil
}

func connect(ctx context.Context, path string) (*Store, error) {
	address, err := addressOf(path)
	if err == nil {
		err = checkOurs(ctx, address)
	}
	if err != nil {
		return nil, err
	}
	writable := address + "&_journal_mode=WAL&_synchronous=FULL&_txlock=immediate"
	if err := migrate(ctx, writable); err != nil {
		return nil, err
	}
	write, err := sql.Open(driver, writable+"&_foreign_keys=on")
	if err != nil {
		return nil, err
	}
	write.SetMaxOpenConns(1)
	read, err := sql.Open(driver, address+"&_query_only=on")
	if err != nil {
		return nil, errors.Join(err, write.Close())
	}
	read.SetMaxOpenConns(8)
	read.SetMaxIdleConns(8)
	return newStore(write, read), nil
}

// migrate runs with foreign keys off, or rebuilding a table would delete its children.
func migrate(ctx context.Context, address string) error {
	db, err := sql.Open(driver, address)
	if err != nil {
		return err
	}
	defer db.Close()
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, migrations.Files)
	if err != nil {
		return err
	}
	if _, err = provider.Up(ctx); err != nil {
		return err
	}
	current, known, err := provider.GetVersions(ctx)
	if err == nil && current > known {
		return errors.New("a newer Tickloom has written it; update Tickloom")
	}
	return err
}

// Close closes the database.
func (db *Store) Close() error {
	return errors.Join(db.read.Close(), db.write.Close(), db.lock.Unlock())
}

// newID makes an id of 60 random bits. It is not a secret.
func newID() string { return strings.ToLower(rand.Text()[:12]) }
