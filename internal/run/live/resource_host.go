package live

import (
	"context"
	"errors"
	"time"

	"tickloom/internal/limit/memory"
	"tickloom/sim"
)

// closingTransition is how long the page plays its transition over a run's final state.
const closingTransition = 2 * time.Second

// An IdleResourceHost holds what a live run needs from its beginning to its end.
type IdleResourceHost struct {
	session *sim.Session
	// life is the session's context. Interrupting it stops even a long tick.
	life      context.Context
	interrupt context.CancelFunc
	lease     *memory.Lease
}

func newIdleResourceHost(lease *memory.Lease) *IdleResourceHost {
	life, interrupt := context.WithCancel(lease.Limit(context.Background()))
	return &IdleResourceHost{life: life, interrupt: interrupt, lease: lease}
}

// cutShort reports whether the session ended where no replay would: within a tick, or for want of this server's memory.
func (h *IdleResourceHost) cutShort() bool {
	return h.life.Err() != nil || lackOfMemory(h.session) != nil
}

// lackOfMemory gives the refusal that has ended a session, or nil.
func lackOfMemory(session *sim.Session) error {
	if fault := session.Fault(); fault != nil && errors.Is(fault, sim.ErrMemory) {
		return fault.Unwrap()
	}
	return nil
}

// Begin makes the run's session, from a snapshot if there is one. It completes at once.
func (h *IdleResourceHost) Begin(program *sim.Program, options sim.Options, snapshot []byte) (err error) {
	if snapshot == nil {
		h.session, err = sim.NewSession(h.life, program, options)
	} else {
		h.session, err = sim.Restore(h.life, program, snapshot, options)
	}
	return err
}

// End waits out the closing transition, or until ctx ends, and only then releases the session.
func (h *IdleResourceHost) End(ctx context.Context) {
	select {
	case <-time.After(closingTransition):
	case <-ctx.Done():
	}
	h.interrupt()
	h.session = nil
}
