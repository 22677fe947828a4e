package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

func addressOf(path string) string { return "file:" + url.PathEscape(path) + "?_busy_timeout=5000" }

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

// beside opens a database that a server may have open, with no lock and no change to its schema.
func beside(ctx context.Context, path string) (*sql.DB, error) {
	if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("there is no database at %s", path)
	}
	db, err := sql.Open("sqlite3", addressOf(path)+"&mode=rw&_synchronous=FULL&_txlock=immediate")
	if err != nil {
		return nil, err
	}
	if _, err := db.ExecContext(ctx, `SELECT 1 FROM projects, checkpoints LIMIT 0`); err != nil {
		return nil, errors.Join(fmt.Errorf("%s cannot be read as a Tickloom database: %w", path, err), db.Close())
	}
	return db, nil
}

// Backup copies the database at path, as it is at one moment, to a new file that
// is itself a database. A server may go on writing meanwhile. The copy appears
// whole or not at all.
func Backup(ctx context.Context, path, to string) error {
	if _, err := os.Lstat(to); err == nil {
		return fmt.Errorf("%s already exists, and a backup replaces nothing; choose a new name", to)
	}
	db, err := beside(ctx, path)
	if err != nil {
		return err
	}
	defer db.Close()
	partial, err := os.CreateTemp(filepath.Dir(to), filepath.Base(to)+".partial-")
	if err != nil {
		return fmt.Errorf("writing %s: %w", to, err)
	}
	defer os.Remove(partial.Name())
	_, err = db.ExecContext(ctx, `VACUUM INTO ?`, partial.Name())
	if err = errors.Join(err, partial.Sync(), partial.Close()); err != nil {
		return fmt.Errorf("writing %s: %w", to, err)
	}
	return os.Rename(partial.Name(), to)
}
