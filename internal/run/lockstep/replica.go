package lockstep

import (
	"errors"
	"time"

	"tickloom/sim"
)

// A replica is one copy of a room's run. The referee and every client step theirs by this same code.
type replica struct {
	session *sim.Session
	// turn is the one being stepped, or else the next.
	turn int64

	commands []sim.Command
	until    time.Duration
}

func (r *replica) begin(t Turn) {
	r.commands, r.until = t.Commands, time.Duration(t.Turn+1)*TurnSpan
}

// work does a bounded part of the turn, and calls tried with each command and its refusal, if any.
func (r *replica) work(tried func(sim.Command, error)) (done bool) {
	for len(r.commands) > 0 {
		err := r.session.Apply(r.commands[0])
		if errors.Is(err, sim.ErrBusy) {
			r.session.Advance(0)
			return false
		}
		tried(r.commands[0], err)
		r.commands = r.commands[1:]
	}
	_, done = r.session.Advance(r.until - r.session.Position().Time)
	return done
}
