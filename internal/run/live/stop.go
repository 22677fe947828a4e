package live

import (
	"context"
	"time"

	"tickloom/sim"
)

const (
	// lastCatchUp is how long a run that was asleep may catch up before it is stopped.
	lastCatchUp = 10 * time.Second
	maxStopping = 4
)

// stop ends a run, and gives its last state. No limit refuses it, since it is the way to get under one.
func (rs *Runs) stop(ctx context.Context, id string) (state []byte, err error) {
	var prepare func(*run)
	if rs.ifAwake(id) == nil {
		select {
		case rs.stopping <- struct{}{}:
			defer func() { <-rs.stopping }()
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		// A run with no slot must not be left going because the sender has gone.
		ctx = context.WithoutCancel(ctx)
		prepare = func(r *run) { r.releaseSlot, r.wokenToStop = func() {}, true }
	}
	err = rs.usePrepared(id, prepare, func(r *run) error {
		if prepare != nil {
			r.catchUp(ctx)
		}
		if err = r.stop(ctx); err == nil {
			state, err = r.stateNow(ctx)
		}
		return err
	})
	return state, err
}

// catchUp waits for the run to make up the time that it slept, for at most lastCatchUp.
func (r *run) catchUp(ctx context.Context) {
	defer time.AfterFunc(lastCatchUp+patience, r.host.interrupt).Stop()
	// The stop that follows meets any error again.
	_ = r.ask(ctx, request{look: func(*sim.Session) {}, until: time.Now().Add(lastCatchUp)})
}

// stop ends the run between ticks if it can, and otherwise within one.
func (r *run) stop(ctx context.Context) error {
	defer time.AfterFunc(patience, r.host.interrupt).Stop()
	if err := r.ask(ctx, request{command: sim.Command{Type: "stop"}}); !ended(err) {
		return err
	}
	// A stop within a tick is in no log, so without its result the run would go on at its next use.
	if r.unsaved != nil {
		return errUnsaved(r.unsaved)
	}
	return nil
}

// stopAsleep ends a run as it is stored, since there is no memory to wake it.
func (r *run) stopAsleep() (*result, error) {
	const notice = "The server had no memory to wake this run, so it was stopped without a final state. Its replay ends at its last command or snapshot."
	log, err := r.runs.readLog(storing, r.id, nil)
	if err != nil {
		return nil, err
	}
	final := emptyResult(sim.Stopped)
	final.Page.Notice, final.Page.Copy = notice, r.record.Link != ""
	if len(log) > 0 {
		final.State.Ticks = log[len(log)-1].Ticks
		final.Page.View.Ticks = final.State.Ticks
	}
	if err := r.runs.store.Runs.End(storing, r.id, encode(final)); err != nil {
		return nil, errUnsaved(err)
	}
	return final, nil
}
