package stored

import (
	"context"
	"math"

	"tickloom/internal/failure"
)

// What is in a project counts toward its owner's limit, whoever put it there. A copy counts toward its link's.
const (
	ownerBytes = `(SELECT sum(bytes) FROM projects WHERE owner = (SELECT owner FROM projects WHERE id = ?1))`
	linkBytes  = `(SELECT sum(bytes) FROM runs WHERE link = ?1)`
)

// unlimited is the limit on disk until one is set.
const unlimited = math.MaxInt64

// LimitDisk sets the most bytes that one owner, or one link's copies, may hold. It is for before any
// other use. Nothing is refused that deletes, or that saves what a run has already done.
func (db *DB) LimitDisk(bytes int64) { db.mostBytes = bytes }

// fits is the last statement of a write to a project, and undoes it if the owner is then past the limit.
func (db *DB) fits(project string) statement {
	return db.within(ownerBytes, project, "the owner's projects have reached this server's limit of %g MB for one person (--max-disk-mb); "+
		"delete runs or sweeps, clear a history, or delete a project for good")
}

func (db *DB) runFits(project, link string) statement {
	if link == "" {
		return db.fits(project)
	}
	return db.within(linkBytes, link, "the copies run through this link have reached this server's limit of %g MB for one link (--max-disk-mb); "+
		"try again when unused ones have expired, in an hour")
}

func (db *DB) within(bytes, key, message string) statement {
	return require(failure.New(failure.OverLimit, message, float64(db.mostBytes)/(1<<20)), `SELECT coalesce(`+bytes+`, 0) <= ?2`, key, db.mostBytes)
}

// CheckDisk says why a run may log no more commands, if so. It is asked before a
// command is applied, since one that has been must be stored.
func (db *DB) CheckDisk(ctx context.Context, run string) error {
	place, err := db.RunPlace(ctx, run)
	if err != nil {
		return err
	}
	return db.runFits(place.Project, place.Link).check(ctx, db.read)
}
