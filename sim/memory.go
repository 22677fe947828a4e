package sim

import (
	"context"

	"tickloom/sim/internal/vm"
)

// ErrMemory is the cause of a [Fault], or of an error from [NewSession] or [Restore], when an allowance has refused.
var ErrMemory = vm.ErrMemory

// WithAllowance limits the memory of each session that is made with the context. Before a session
// comes to need more bytes than it has been granted, it calls allow, which grants at least that many
// in all or refuses. The need is an estimate from the run's state alone, so it is the same on every machine.
func WithAllowance(ctx context.Context, allow func(need int64) (granted int64, err error)) context.Context {
	return vm.WithAllowance(ctx, allow)
}
