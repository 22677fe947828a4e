package headless

import (
	"context"

	"tickloom/sim"
)

// An Origin is a moment of a live run, which headless runs go on from.
type Origin struct {
	// Program is the one that the snapshot was taken of.
	Program  *sim.Program
	Snapshot []byte
	Tick     int64
}

// StartFrom has each run go on from a moment, with the runner's project, for as long as it would have run from the start.
func (r *Runner) StartFrom(origin Origin) {
	r.origin = &origin
	r.Limit.Ticks += origin.Tick
}

// begin makes a run's session, and gives its limit. From an origin, the seed is added to the live run's, so seed 0 has that run's own luck.
func (r *Runner) begin(ctx context.Context, options sim.Options) (*sim.Session, sim.Limit, error) {
	limit := r.Limit
	if r.origin == nil {
		session, err := sim.NewSession(ctx, r.program, options)
		return session, limit, err
	}
	session, err := sim.Restore(ctx, r.origin.Program, r.origin.Snapshot, options)
	if err != nil {
		return nil, limit, err
	}
	// These are refused where there is nothing to cancel, or no world to play.
	_ = session.Apply(sim.Command{Type: "cancel"})
	_ = session.Apply(sim.Command{Type: "playspeed", Speed: new(1)})
	limit.For += session.Position().Time
	if session, _, err = session.Updated(ctx, r.program, options.Parameters); err == nil {
		session.ShiftSeed(options.Seed)
	}
	return session, limit, err
}
