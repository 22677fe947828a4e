package vm

import (
	"context"
	"errors"
	"math"

	"tickloom/sim/bytecode"
)

// ErrMemory is the cause of a fault from needing more memory than the run is allowed.
var ErrMemory = errors.New("out of memory")

// An Allowance is asked before a run comes to need more bytes than it has been granted. It
// grants at least that many in all, or says why not.
type Allowance func(need int64) (granted int64, err error)

type allowanceKey struct{}

// WithAllowance has every machine that is made with the context ask an allowance.
func WithAllowance(ctx context.Context, allow Allowance) context.Context {
	return context.WithValue(ctx, allowanceKey{}, allow)
}

// Memory is what a run needs. That is worked out from the run's state, and not from what the
// process has allocated, so the same allowance fails a run on the same tick on every machine.
type Memory struct {
	// Units points to the bytes of the present world's, and Flows is those of the waiting flows.
	Units *int64
	Flows int64

	program, granted int64
	allow            Allowance
}

func newMemory(ctx context.Context, code *bytecode.Program) Memory {
	allow, _ := ctx.Value(allowanceKey{}).(Allowance)
	if allow == nil {
		return Memory{Units: new(int64), granted: math.MaxInt64}
	}
	instructions := len(code.Flow)
	for i := range code.Routines {
		instructions += len(code.Routines[i].Code)
	}
	// Each figure takes in what a session, its snapshot and its views keep for one.
	const perRun, perInstruction, perRegister, perRoutine, perSite, perThing = 256 << 10, 32, 64, 200, 300, 3000
	bytes := perRun + perInstruction*int64(instructions) + perRegister*int64(len(code.Fixeds)+len(code.Numbers)) +
		perRoutine*int64(len(code.Routines)) + perSite*int64(len(code.Sites)) + perThing*int64(len(code.Things))
	return Memory{Units: new(int64), program: bytes, allow: allow}
}

// Afford says why the run may not have so many bytes more, or gives nil if it may.
func (m *Memory) Afford(extra int64) error {
	need := m.program + *m.Units + m.Flows + extra
	if need <= m.granted {
		return nil
	}
	granted, err := m.allow(need)
	if err != nil {
		return refusal{err}
	}
	m.granted = granted
	return nil
}

// Reserve faults unless the run may have so many bytes more.
func (m *Memory) Reserve(extra int64) {
	if err := m.Afford(extra); err != nil {
		Fail("%w", err)
	}
}

// A refusal is an allowance's error, and also [ErrMemory].
type refusal struct{ error }

func (r refusal) Unwrap() []error { return []error{r.error, ErrMemory} }
