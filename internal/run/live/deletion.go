package live

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"tickloom/internal/failure"
)

// copyLife is how long a visitor's copy is kept after it has gone to sleep or ended.
const copyLife = time.Hour

var (
	errDeleted        = failure.New(failure.NotFound, "the run has been deleted")
	errProjectDeleted = failure.New(failure.NotFound, "the run's project has been deleted")
)

// DropDeleted is for after some of a project's runs have gone from the store. It ends
// those that are awake, even within a tick, and moves their followers on.
func (rs *Runs) DropDeleted(ctx context.Context, project string) error {
	defer rs.announce(project)
	rs.mu.Lock()
	awake := maps.Clone(rs.awake)
	rs.mu.Unlock()
	missing, err := rs.store.Runs.Missing(context.WithoutCancel(ctx), slices.Collect(maps.Keys(awake)))
	for _, id := range missing {
		awake[id].drop(errDeleted)
		awake[id].host.interrupt()
	}
	return err
}

// PutToSleep saves a project's runs that are awake and frees their slots, as is due when the project has been deleted.
func (rs *Runs) PutToSleep(ctx context.Context, project string) error {
	ids, err := rs.store.Runs.Open(context.WithoutCancel(ctx), project)
	for _, id := range ids {
		if r := rs.ifAwake(id); r != nil {
			r.drop(errProjectDeleted)
		}
	}
	return err
}

// ExpireCopies deletes the copies that nobody has used for long enough.
func (rs *Runs) ExpireCopies(ctx context.Context) error {
	stale, err := rs.store.Runs.StaleCopies(ctx, time.Now().Add(-copyLife))
	for _, run := range stale {
		if rs.ifAwake(run.ID) == nil {
			err = errors.Join(err, rs.store.Runs.Delete(ctx, run.ID), rs.DropDeleted(ctx, run.Project))
		}
	}
	return err
}
