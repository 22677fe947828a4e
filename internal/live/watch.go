package live

import (
	"context"

	"golang.org/x/sync/errgroup"
)

// A Sender writes one event to one watcher. It may block, and may be called from several goroutines.
type Sender func(event string, data []byte) error

// Watch sends a run's "state" events, about ten a second, until the run is over or ctx ends.
func (rs *Runs) Watch(ctx context.Context, id string, send Sender) error {
	return rs.use(id, func(r *run) error {
		return r.states.watch(ctx, r.joined, func(state []byte) error { return send("state", state) })
	})
}

// Follow sends the "run", "chart" and "arena" events of a project's latest run, and
// moves on to each newer one, until ctx ends. With no run, "run" is null.
func (rs *Runs) Follow(ctx context.Context, project string, send Sender) error {
	for {
		if err := rs.followLatest(ctx, project, send); err != nil {
			return err
		}
	}
}

// followLatest returns nil once the project has started another run.
func (rs *Runs) followLatest(ctx context.Context, project string, send Sender) error {
	rs.mu.Lock()
	if rs.started[project] == nil {
		rs.started[project] = make(chan struct{})
	}
	next := rs.started[project]
	rs.mu.Unlock()
	id, err := rs.store.LatestRun(ctx, project)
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
	select {
	case <-next:
		cancel()
		_ = group.Wait() // a broken stream shows at the next send
		return nil
	case <-ctx.Done():
		_ = group.Wait() // the first error is the context's cause
		return context.Cause(ctx)
	}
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
