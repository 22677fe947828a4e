package store

import (
	"context"
	"math"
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
func (db *Store) LimitDisk(bytes int64) { db.mostBytes = bytes }

// fits is the last statement of a write to a project, and undoes it if the owner is then past the limit.
func (db *database) fits(project string) statement {
	return db.within(ownerBytes, project, "the owner's projects have reached this server's limit of %g MB for one person (--max-disk-mb); "+
		"delete runs or sweeps, clear a history, or delete a project for good")
}

func (db *database) runFits(project, link string) statement {
	if link == "" {
		return db.fits(project)
	}
	return db.within(linkBytes, link, "the copies run through this link have reached this server's limit of %g MB for one link (--max-disk-mb); "+
		"try again when unused ones have expired, in an hour")
}

func (db *database) within(bytes, key, message string) statement {
	return require(refuse(OverLimit, message, float64(db.mostBytes)/(1<<20)), `SELECT coalesce(`+bytes+`, 0) <= ?2`, key, db.mostBytes)
}

// CheckDisk says why a run may log no more commands, if so. It is asked before a
// command is applied, since one that has been must be stored.
func (db *Runs) CheckDisk(ctx context.Context, run string) error {
	place, err := db.Place(ctx, run)
	if err != nil {
		return err
	}
	return db.runFits(place.Project, place.Link).check(ctx, db.read)
}
