package live

import (
	"context"
	"math"
	"time"

	"tickloom/graph"
	"tickloom/internal/failure"
	"tickloom/internal/run/replay"
	"tickloom/sim"
	"tickloom/sim/view"
)

const (
	maxBreakpoints = 200
	maxWatches     = 50
)

// A debugger halts a run after a tick that hits a breakpoint. It holds the clock and gives
// no command, so the run is the same as without it. A run that sleeps forgets it.
type debugger struct {
	breaks view.Breaks
	halted bool
}

func checkBreakpoints(places []view.Place) error {
	if len(places) > maxBreakpoints {
		return failure.New(failure.TooLarge, "a run may have at most %d breakpoints", maxBreakpoints)
	}
	return nil
}

func checkWatches(formulas []string) error {
	if len(formulas) > maxWatches {
		return failure.New(failure.TooLarge, "there may be at most %d watches", maxWatches)
	}
	return nil
}

// advance gives the session one bounded piece of work unless it is halted, and reports whether there is more.
func (r *run) advance() (busy bool) {
	if r.halted = r.halted || len(r.breaks.Hits) > 0; r.halted {
		r.pace.read = time.Now()
		return false
	}
	busy = r.pace.advance(r.host.session)
	r.halted = len(r.breaks.Hits) > 0
	return busy
}

// debug calls f on the goroutine of a run that is not a room's.
func (rs *Runs) debug(ctx context.Context, id string, f func(*run)) error {
	return rs.use(id, func(r *run) (refusal error) {
		err := r.ask(ctx, request{look: func(*sim.Session) {
			if r.record.Room != nil {
				refusal = failure.New(failure.Refused, "a room cannot halt at a breakpoint; open its replay instead")
				return
			}
			f(r)
			r.publish(false)
		}})
		if err != nil {
			return err
		}
		return refusal
	})
}

// projectOf gives a run's project, at the revision that it runs.
func (rs *Runs) projectOf(ctx context.Context, id string) (*graph.Project, error) {
	run, err := rs.store.Runs.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	if project, revision, err := rs.store.Projects.Latest(ctx, run.Project); err != nil || revision == run.Revision {
		return project, err
	}
	return rs.store.Projects.At(ctx, run.Project, run.Revision)
}

// SetBreakpoints replaces a run's breakpoints.
func (rs *Runs) SetBreakpoints(ctx context.Context, id string, places []view.Place) error {
	if err := checkBreakpoints(places); err != nil {
		return err
	}
	project, err := rs.projectOf(ctx, id)
	if err != nil {
		return err
	}
	points := replay.Breakpoints(project, places)
	return rs.debug(ctx, id, func(r *run) {
		r.breaks.Points = points
		r.host.session.Break(&r.breaks)
	})
}

// Continue lets a halted run go on: until the next hit or, to step, for one tick.
func (rs *Runs) Continue(ctx context.Context, id string, step bool) error {
	return rs.debug(ctx, id, func(r *run) {
		if !r.halted {
			return
		}
		r.breaks.Hits, r.halted, r.pace.read = nil, step, time.Now()
		session := r.host.session
		from := session.Position()
		to := sim.Position{Time: from.Time, Ticks: math.MaxInt64}
		if !session.Forwarding() {
			to.Time += time.Second/60 + 1
		}
		for done := !step; !done; {
			done = session.SeekWithin(to, from.Ticks+1)
		}
	})
}

// Watches works out formulas in a run as it is now. A run that has ended has no values.
func (rs *Runs) Watches(ctx context.Context, id string, formulas []string) ([]view.Watch, error) {
	if err := checkWatches(formulas); err != nil {
		return nil, err
	}
	project, err := rs.projectOf(ctx, id)
	if err != nil {
		return nil, err
	}
	var snapshot []byte
	err = rs.use(id, func(r *run) error {
		return r.ask(ctx, request{look: func(s *sim.Session) { snapshot = s.Snapshot() }})
	})
	if err != nil {
		return nil, err
	}
	return replay.Watch(project, snapshot, formulas)
}
