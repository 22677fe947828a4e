package live

import (
	"context"
	"errors"
	"slices"
	"time"

	"tickloom/internal/failure"
	"tickloom/sim"
	"tickloom/sim/view"
	"tickloom/store"
)

const (
	// patience is how long a look waits for a run to catch up, and Stop for a tick to end.
	patience = 300 * time.Millisecond
	maxHeld  = 256
)

var errEnded = failure.New(failure.Conflict, "the run has ended")

// errUnsaved refuses a command because a write has failed.
func errUnsaved(cause error) error {
	why := "the server cannot save"
	if errors.Is(cause, store.ErrFull) {
		why = "the server's disk is full"
	}
	return failure.New(failure.Unavailable, "the command was not carried out: %s, and the run is paused until it can be saved", why)
}

// A request is a command, or else a look, for a run's goroutine.
type request struct {
	command sim.Command
	look    func(*sim.Session)
	// until is when a look stops waiting for the run to catch up.
	until  time.Time
	gone   <-chan struct{}
	answer chan error
}

func (r *run) ask(ctx context.Context, req request) error {
	req.gone, req.answer = ctx.Done(), make(chan error, 1)
	if req.until.IsZero() {
		req.until = time.Now().Add(patience)
	}
	select {
	case r.requests <- req:
	case <-r.over:
		return r.whyOver
	case <-ctx.Done():
		return ctx.Err()
	}
	// Once it has the request, the goroutine answers it or leaves.
	select {
	case err := <-req.answer:
		return err
	case <-r.over:
	}
	if len(req.answer) > 0 {
		return <-req.answer
	}
	return r.whyOver
}

// State gives a run's present state as JSON.
func (rs *Runs) State(ctx context.Context, id string) (state []byte, err error) {
	err = rs.use(id, func(r *run) error {
		state, err = r.stateNow(ctx)
		return err
	})
	return state, err
}

func (r *run) stateNow(ctx context.Context) (state []byte, err error) {
	err = r.ask(ctx, request{look: func(*sim.Session) { state = r.encodeState() }})
	if ended(err) {
		return r.states.latest(), nil
	}
	return state, err
}

// Probe fills in the value of a port. A run that has ended has none.
func (rs *Runs) Probe(ctx context.Context, id string, probe *view.Probe) error {
	return rs.use(id, func(r *run) error {
		if err := r.ask(ctx, request{look: func(s *sim.Session) { s.Probe(probe) }}); !ended(err) {
			return err
		}
		return nil
	})
}

// Command applies a command, and once it is stored gives the state as JSON.
// While a run fast-forwards or catches up, all but cancel and stop wait their turn.
func (rs *Runs) Command(ctx context.Context, id string, command sim.Command) (state []byte, err error) {
	if command.Type == "stop" {
		return rs.stop(ctx, id)
	}
	if !command.Urgent() {
		if err := rs.store.Runs.CheckDisk(ctx, id); err != nil {
			return nil, err
		}
	}
	err = rs.use(id, func(r *run) error {
		if err = r.ask(ctx, request{command: command}); err == nil {
			state, err = r.stateNow(ctx)
		}
		return err
	})
	return state, err
}

// serve answers the requests whose turn has come, and reports whether one
// changed the run. After an error the run has no session.
func (r *run) serve() (changed bool, err error) {
	waiting := 0
	r.held = slices.DeleteFunc(r.held, func(req request) bool {
		if err != nil || r.host.session.Status() != sim.Running {
			return false
		}
		answer := r.try(req, waiting > 0)
		switch {
		case errors.Is(answer, sim.ErrBusy) && waiting < maxHeld:
			if req.look == nil {
				waiting++
			}
			return false
		case errors.Is(answer, sim.ErrBusy):
			answer = failure.New(failure.Unavailable, "%d commands already wait for this run, which is the limit", maxHeld)
		case answer == nil && req.look == nil:
			if changed = true; req.command.Type == "update" {
				answer, err = r.updateNow()
			} else {
				answer, err = r.log(logged{Command: req.command})
			}
		}
		req.answer <- answer
		return true
	})
	return changed, err
}

// try carries out a request, or returns sim.ErrBusy if it must wait. A command
// that is queued behind another waits for that one. An update is only let through, for the caller to do.
func (r *run) try(req request, queued bool) error {
	select {
	case <-req.gone:
		return context.Canceled
	default:
	}
	catchingUp := r.pace.behind > 0 && !r.paused
	if req.look != nil {
		if catchingUp && time.Now().Before(req.until) {
			return sim.ErrBusy
		}
		req.look(r.host.session)
		return nil
	}
	if r.paused {
		return errUnsaved(r.whyPaused)
	}
	urgent := req.command.Urgent()
	if !urgent && (catchingUp || queued) {
		return sim.ErrBusy
	}
	if urgent && catchingUp {
		r.pace.letGo()
	}
	switch req.command.Type {
	case "stop":
		settle(r.host.session)
	case "update":
		if settle(r.host.session); r.host.session.Forwarding() {
			return sim.ErrBusy
		}
		return nil
	}
	var err error
	r.compute(func() { err = r.host.session.Apply(req.command) })
	switch {
	case errors.Is(err, sim.ErrBadCommand):
		return failure.New(failure.Invalid, "%v", err)
	case errors.Is(err, sim.ErrRefused):
		return failure.New(failure.Refused, "%v", err)
	}
	return err
}

// log stores a command that has just been applied. If it cannot, the run goes
// back to what is stored, so that no one sees what a restart would take away.
func (r *run) log(command logged) (answer, fatal error) {
	r.commands++
	command.Hash = r.soundHash()
	err := r.runs.store.Runs.AppendCommands(storing, r.id, store.Command{Moment: r.moment(), JSON: encode(command)})
	if err == nil {
		return nil, nil
	}
	fatal = r.load()
	r.wrote(err)
	return errUnsaved(err), fatal
}
