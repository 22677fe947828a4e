package live

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"tickloom/store"
)

// A Sender writes one event to one watcher. It may block, and may be called from several goroutines.
type Sender func(event string, data []byte) error

// Watch sends a run's "state" events, about ten a second, until the run is over or ctx ends.
func (rs *Runs) Watch(ctx context.Context, id string, send Sender) error {
	return rs.use(id, func(r *run) error {
		return r.states.watch(ctx, r.joined, func(state []byte) error { return send("state", state) })
	})
}

// Follow sends the "run", "chart" and "arena" events of a place's latest run, and moves on to each newer one, until
// ctx ends. If chosen is one of the project's runs, it stays with that instead. With no run, "run" is null.
func (rs *Runs) Follow(ctx context.Context, place store.Place, chosen string, send Sender) error {
	for {
		if err := rs.followLatest(ctx, place, chosen, send); err != nil {
			return err
		}
	}
}

// latest gives the run to follow, and a channel that closes when that may be another.
func (rs *Runs) latest(ctx context.Context, place store.Place, chosen string) (id string, next <-chan struct{}, err error) {
	rs.mu.Lock()
	if rs.started[place.Project] == nil {
		rs.started[place.Project] = make(chan struct{})
	}
	next = rs.started[place.Project]
	rs.mu.Unlock()
	id, err = rs.store.Runs.Latest(ctx, place, chosen)
	return id, next, err
}

// followLatest returns nil once the latest run is another.
func (rs *Runs) followLatest(ctx context.Context, place store.Place, chosen string, send Sender) error {
	id, next, err := rs.latest(ctx, place, chosen)
	if err != nil {
		return err
	}

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		if id == "" {
			return send("run", []byte("null"))
		}
		return rs.use(id, func(r *run) error {
			return r.pages.watch(ctx, r.joined, func(page []byte) error { return send("run", page) })
		})
	})
	if id != "" {
		group.Go(func() error { return rs.use(id, func(r *run) error { return r.watchChart(ctx, send) }) })
		group.Go(func() error { return rs.WatchArena(ctx, id, send) })
	}
	for latest := id; latest == id && err == nil; {
		select {
		case <-next:
			latest, next, err = rs.latest(context.WithoutCancel(ctx), place, chosen)
		case <-ctx.Done():
			err = context.Cause(ctx)
		}
	}
	cancel()
	_ = group.Wait() // the first error is the context's cause, and a broken stream shows at the next send
	if errors.Is(err, errDeleted) {
		return nil
	}
	return err
}

func (r *run) watchChart(ctx context.Context, send Sender) error {
	var sent *chart
	return r.charts.watch(ctx, r.joined, func(c *chart) error {
		update := c.since(sent)
		if update == nil {
			return nil
		}
		sent, update.Run = c, r.id
		return send("chart", encode(update))
	})
}
