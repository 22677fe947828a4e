// Package store opens and looks after the SQLite file that holds all of a server's work.
// What is in the file is reached through the server's HTTP API.
package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"tickloom/internal/password"
	"tickloom/internal/stored"
)

// A Store is an open database, for [tickloom/web.Serve] to serve.
type Store stored.DB

// Open opens the database at path, making it or bringing its schema up to date as needed.
// It fails while another Store has it open.
func Open(ctx context.Context, path string) (*Store, error) {
	db, err := stored.Open(ctx, path)
	return (*Store)(db), err
}

// Close closes the database.
func (s *Store) Close() error { return (*stored.DB)(s).Close() }

// Backup copies the database at path, as it is at one moment, to a new file that
// is itself a database. A server may go on writing meanwhile. The copy appears
// whole or not at all.
func Backup(ctx context.Context, path, to string) error {
	if _, err := os.Lstat(to); err == nil {
		return fmt.Errorf("%s already exists, and a backup replaces nothing; choose a new name", to)
	}
	return stored.Beside(ctx, path, func(db *stored.DB) error {
		partial, err := os.CreateTemp(filepath.Dir(to), filepath.Base(to)+".partial-")
		if err != nil {
			return fmt.Errorf("writing %s: %w", to, err)
		}
		defer os.Remove(partial.Name())
		if err := errors.Join(db.CopyInto(ctx, partial.Name()), partial.Sync(), partial.Close()); err != nil {
			return fmt.Errorf("writing %s: %w", to, err)
		}
		return os.Rename(partial.Name(), to)
	})
}

// ResetPassword gives the account with that name a random password, which it returns, and ends the
// account's sign-ins, API tokens and invitations. A server may have the database at path open.
func ResetPassword(ctx context.Context, path, name string) (string, error) {
	fresh := rand.Text()
	hash, err := password.Hash(fresh, password.Usual)
	if err == nil {
		err = stored.Beside(ctx, path, func(db *stored.DB) error { return db.ResetPassword(ctx, name, hash) })
	}
	if err != nil {
		return "", err
	}
	return fresh, nil
}
