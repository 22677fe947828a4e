package store

import (
	"errors"
	"log/slog"
	"slices"
	"syscall"

	"github.com/mattn/go-sqlite3"
)

// ErrFull is the error of a write for which the disk has no room. None of it is stored, and it may be made again.
var ErrFull = refuse(NoRoom, "the server's disk is full, so nothing can be saved until it has room")

// noRoom are the system's ways to say so. SQLite has a code for the first alone, and only when writing.
var noRoom = []syscall.Errno{syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG}

// Full reports whether the disk had no room for the last write.
func (db *Store) Full() bool { return db.full.Load() }

// wrote names a full disk in a transaction's error, and logs when the disk fills and when it has room again.
func (db *database) wrote(err error) error {
	if cause, ok := errors.AsType[sqlite3.Error](err); ok && (cause.Code == sqlite3.ErrFull || slices.Contains(noRoom, cause.SystemErrno)) {
		if !db.full.Swap(true) {
			slog.Error("the disk is full, and writes are refused until it has room", "error", cause)
		}
		return ErrFull
	}
	if err == nil && db.full.Swap(false) {
		slog.Info("the disk has room again")
	}
	return err
}
