package store

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// applicationID is in the header of every Tickloom database, from the first migration on.
const applicationID = 0x546B4C6D

// addressOf makes the path absolute, or SQLite would take ":memory:" for no file.
func addressOf(path string) (string, error) {
	path, err := filepath.Abs(path)
	return "file:" + url.PathEscape(path) + "?_busy_timeout=5000", err
}

// checkOurs refuses another program's database before anything is written to it. One with no tables yet passes.
func checkOurs(ctx context.Context, address string) error {
	db, err := sql.Open(driver, address)
	if err != nil {
		return err
	}
	defer db.Close()
	return require(errors.New("it is not a Tickloom database; choose another file with --db"),
		`SELECT application_id = ? OR NOT EXISTS (SELECT 1 FROM sqlite_schema WHERE tbl_name NOT IN ('goose_db_version', 'sqlite_sequence'))
		FROM pragma_application_id`, applicationID).check(ctx, db)
}

// claim takes the lock that keeps a second server off a database: each would
// play the same runs, and edit a project that the other has changed. The system
// lets go of it when the process ends, however that happens.
func claim(path string) (*flock.Flock, error) {
	// SQLite would make the file readable by all. Closing a file drops the locks that SQLite
	// has on it in this process, so one that exists is left alone.
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		file.Close()
	} else if !errors.Is(err, os.ErrExist) {
		return nil, err
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil, err
	}
	lock := flock.New(target + "-lock")
	held, err := lock.TryLock()
	if err == nil && !held {
		err = errors.New("another Tickloom is serving it; stop that one, or choose another file with --db")
	}
	return lock, err
}
