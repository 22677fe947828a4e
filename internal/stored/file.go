package stored

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"time"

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
	db, err := sql.Open("sqlite3", address)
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

// Beside calls use on the database at path, which a server may have open. It takes no lock and
// leaves the schema alone, so use must keep off the projects and runs that a server holds in memory.
func Beside(ctx context.Context, path string, use func(*DB) error) error {
	if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
		return fmt.Errorf("there is no database at %s", path)
	}
	address, err := addressOf(path)
	if err != nil {
		return err
	}
	pool, err := sql.Open("sqlite3", address+"&mode=rw&_synchronous=FULL&_txlock=immediate")
	if err != nil {
		return err
	}
	defer pool.Close()
	if _, err := pool.ExecContext(ctx, `SELECT 1 FROM projects, checkpoints LIMIT 0`); err != nil {
		return fmt.Errorf("%s cannot be read as a Tickloom database: %w", path, err)
	}
	return use(&DB{read: pool, write: pool, now: time.Now, mostBytes: unlimited})
}

// CopyInto writes the database, as it is at one moment, into an empty file.
func (db *DB) CopyInto(ctx context.Context, path string) error {
	_, err := db.write.ExecContext(ctx, `VACUUM INTO ?`, path)
	return err
}
