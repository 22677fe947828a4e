package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Backup copies the database at path, as it is at one moment, to a new file that
// is itself a database. A server may go on writing meanwhile. The copy appears
// whole or not at all.
func Backup(ctx context.Context, path, to string) error {
	if _, err := os.Lstat(to); err == nil {
		return fmt.Errorf("%s already exists, and a backup replaces nothing; choose a new name", to)
	}
	return beside(ctx, path, func(db *Store) error {
		partial, err := os.CreateTemp(filepath.Dir(to), filepath.Base(to)+".partial-")
		if err != nil {
			return fmt.Errorf("writing %s: %w", to, err)
		}
		defer os.Remove(partial.Name())
		_, err = db.write.ExecContext(ctx, `VACUUM INTO ?`, partial.Name())
		if err := errors.Join(err, partial.Sync(), partial.Close()); err != nil {
			return fmt.Errorf("writing %s: %w", to, err)
		}
		return os.Rename(partial.Name(), to)
	})
}

// ResetPassword gives the account with that name a random password, which it returns, and ends the
// account's sign-ins, API tokens and invitations. A server may have the database at path open.
func ResetPassword(ctx context.Context, path, name string) (string, error) {
	fresh := rand.Text()
	hash, err := HashPassword(fresh, UsualCost)
	if err == nil {
		err = beside(ctx, path, func(db *Store) error { return db.Accounts.resetPassword(ctx, name, hash) })
	}
	if err != nil {
		return "", err
	}
	return fresh, nil
}

// beside calls use on the database at path, which a server may have open. It takes no lock and
// leaves the schema alone, so use must keep off the projects and runs that a server holds in memory.
func beside(ctx context.Context, path string, use func(*Store) error) error {
	if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
		return fmt.Errorf("there is no database at %s", path)
	}
	address, err := addressOf(path)
	if err != nil {
		return err
	}
	pool, err := sql.Open(driver, address+"&mode=rw&_synchronous=FULL&_txlock=immediate")
	if err != nil {
		return err
	}
	defer pool.Close()
	if _, err := pool.ExecContext(ctx, `SELECT 1 FROM projects, checkpoints LIMIT 0`); err != nil {
		return fmt.Errorf("%s cannot be read as a Tickloom database: %w", path, err)
	}
	return use(newStore(pool, pool))
}
