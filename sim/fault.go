package sim

import (
	"fmt"

	"tickloom/sim/internal/vm"
)

// ErrInvalidOperation is the cause of a [Fault] from using worlds, hosts and bindings out of order.
var ErrInvalidOperation = vm.ErrInvalidOperation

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

// guard does work that changes the run, and ends the run if it faults.
func (s *Session) guard(work func()) {
	s.m.Overlook(s.m.Work - s.workDone)
	defer func() {
		s.workDone = s.m.Work
		recovered := recover()
		if recovered == nil {
			return
		}
		if _, isCancel := recovered.(vm.Cancelled); isCancel {
			s.status = Stopped
		} else {
			s.status, s.fault = Failed, s.describeFault(recovered)
		}
		s.m.Frame, s.planning = vm.Frame{}, false
		s.flows.Abandon()
		// The tick may have ended anywhere, so nothing that was cached for it can be trusted.
		s.m.Memos.ForgetMoving()
	}()
	work()
}

func (s *Session) describeFault(recovered any) *Fault {
	cause := vm.CauseOf(recovered)
	if cause == nil {
		cause = fmt.Errorf("internal error, which is a bug in Tickloom: %v", recovered)
	}
	f := &Fault{Message: cause.Error(), Tick: s.m.Tick, cause: cause}
	if s.planning {
		f.Tick++
	}
	if int(s.m.At) < len(s.code.Sites) {
		site := &s.code.Sites[s.m.At]
		f.Graph, f.Node = site.Graph, site.Node
		if site.Row > 0 {
			f.Message += fmt.Sprintf(" (row %d)", site.Row)
		}
	}
	return f
}
