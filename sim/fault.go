package sim

import (
	"errors"
	"fmt"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// ErrInvalidOperation is the cause of a [Fault] from using worlds, hosts and bindings out of order.
var ErrInvalidOperation = errors.New("invalid operation")

// A Fault is what made a run fail, and where.
type Fault struct {
	Message string `json:"message"`
	Graph   string `json:"graph"`
	Node    string `json:"node"`
	// Tick is 0 before the world's first.
	Tick int64 `json:"tick"`

	cause error
}

// Error gives the place and the message.
func (f *Fault) Error() string {
	return fmt.Sprintf("graph %q, node %q, tick %d: %s", f.Graph, f.Node, f.Tick, f.Message)
}

// Unwrap gives the cause, such as [ErrInvalidOperation] or [num.ErrDivisionByZero].
func (f *Fault) Unwrap() error { return f.cause }

// Inside the machine a fault is a panic with a failure or a [num.Error], which
// guard turns into the run's Fault at the site that the machine is at. That
// keeps error checks out of every line of arithmetic.
type failure struct{ error }

// unbound is the failure of reading a name that the world on the blackboard, if there is one, does not have.
type unbound struct{ error }

// cancelled is the panic that ends a run whose context has ended.
type cancelled struct{}

func (s *Session) fail(format string, args ...any) { panic(failure{fmt.Errorf(format, args...)}) }

func causeOf(recovered any) error {
	switch r := recovered.(type) {
	case failure:
		return r.error
	case unbound:
		return r.error
	case num.Error:
		return r
	}
	return nil
}

// guard does work that changes the run, and ends the run if it faults.
func (s *Session) guard(work func()) {
	defer func() {
		recovered := recover()
		if recovered == nil {
			return
		}
		if _, isCancel := recovered.(cancelled); isCancel {
			s.status = Stopped
		} else {
			s.status, s.fault = Failed, s.describeFault(recovered)
		}
		s.cx, s.inTick, s.planning, s.signals, s.held = frame{}, false, false, queue{}, nil
		// The tick may have ended anywhere, so nothing that was cached for it can be trusted.
		s.forgetMoving()
	}()
	work()
}

func (s *Session) describeFault(recovered any) *Fault {
	cause := causeOf(recovered)
	if cause == nil {
		cause = fmt.Errorf("internal error, which is a bug in Tickloom: %v", recovered)
	}
	f := &Fault{Message: cause.Error(), Tick: s.ticks(), cause: cause}
	if s.planning {
		f.Tick++
	}
	if int(s.at) < len(s.code.Sites) {
		site := &s.code.Sites[s.at]
		f.Graph, f.Node = site.Graph, site.Node
		if site.Row > 0 {
			f.Message += fmt.Sprintf(" (row %d)", site.Row)
		}
	}
	return f
}

// try does work that only reads, and gives the fault that it would cause.
func (s *Session) try(work func()) (err error) {
	defer func(outer frame, at bytecode.SiteID) {
		if recovered := recover(); recovered != nil {
			if err = causeOf(recovered); err == nil {
				panic(recovered)
			}
			s.cx, s.at = outer, at
		}
	}(s.cx, s.at)
	work()
	return nil
}

// ifBound does work unless it reads a name that no world has given a meaning.
func (s *Session) ifBound(work func()) {
	defer func(outer frame) {
		if recovered := recover(); recovered != nil {
			if _, isUnbound := recovered.(unbound); !isUnbound {
				panic(recovered)
			}
			s.cx = outer
		}
	}(s.cx)
	work()
}
