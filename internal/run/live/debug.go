package live

import (
	"context"
	"maps"
	"math"
	"slices"
	"time"

	"tickloom/internal/failure"
	"tickloom/internal/run/replay"
	"tickloom/sim"
	"tickloom/sim/view"
)

const (
	maxBreakpoints = 200
	maxEditors     = 50
	maxWatches     = 50
)

// A debugger halts a run after a tick that hits a breakpoint. It holds the clock and gives
// no command, so the run is the same as without it. A run that sleeps forgets its breakpoints, but stays halted.
type debugger struct {
	// placed holds each editor's breakpoints, and breaks all of them together.
	placed map[string][]view.Breakpoint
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
	if !r.halted && len(r.breaks.Hits) == 0 {
		busy = r.pace.advance(r.host.session)
	}
	if r.halted {
		r.pace.read = time.Now()
	} else if len(r.breaks.Hits) > 0 {
		r.halted = true
		r.save()
	}
	return busy
}

// place replaces one editor's breakpoints.
func (d *debugger) place(editor string, points []view.Breakpoint) {
	if d.placed == nil {
		d.placed = map[string][]view.Breakpoint{}
	}
	if d.placed[editor] = points; len(points) == 0 {
		delete(d.placed, editor)
	}
	d.breaks.Points = nil
	seen := map[view.Place]bool{}
	for _, editor := range slices.Sorted(maps.Keys(d.placed)) {
		for _, point := range d.placed[editor] {
			if !seen[point.Place] {
				seen[point.Place], d.breaks.Points = true, append(d.breaks.Points, point)
			}
		}
	}
}

// debug calls f on the goroutine of a run that is not a room's.
func (rs *Runs) debug(ctx context.Context, id string, f func(*run) error) error {
	return rs.use(id, func(r *run) (refusal error) {
		err := r.ask(ctx, request{look: func(*sim.Session) {
			if r.record.Room != nil {
				refusal = failure.New(failure.Refused, "a room cannot halt at a breakpoint; open its replay instead")
				return
			}
			refusal = f(r)
			r.publish(false)
		}})
		if err != nil {
			return err
		}
		return refusal
	})
}

// SetBreakpoints replaces one editor's breakpoints in a run. The others' stay, unless they are to be cleared.
func (rs *Runs) SetBreakpoints(ctx context.Context, id, editor string, places []view.Place, clearOthers bool) error {
	if err := checkBreakpoints(places); err != nil {
		return err
	}
	return rs.debug(ctx, id, func(r *run) error {
		if clearOthers {
			clear(r.placed)
		}
		if r.placed[editor] == nil && len(r.placed) >= maxEditors {
			return failure.New(failure.TooLarge, "%d editors already have breakpoints in this run, which is the limit; clear theirs", maxEditors)
		}
		r.place(editor, replay.Breakpoints(r.edition.Project, places))
		r.host.session.Break(&r.breaks)
		return nil
	})
}

// Continue lets a halted run go on: until the next hit or, to step, for one tick.
func (rs *Runs) Continue(ctx context.Context, id string, step bool) error {
	return rs.debug(ctx, id, func(r *run) error {
		if !r.halted {
			return nil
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
		r.save()
		return nil
	})
}

// Watches works out formulas in a run as it is now. A run that has ended has no values.
func (rs *Runs) Watches(ctx context.Context, id string, formulas []string) ([]view.Watch, error) {
	if err := checkWatches(formulas); err != nil {
		return nil, err
	}
	now, err := rs.Present(ctx, id)
	if err != nil {
		return nil, err
	}
	return replay.Watch(ctx, now.Project, now.Snapshot, formulas)
}
