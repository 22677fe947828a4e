package sim_test

import (
	"errors"
	"testing"

	"tickloom/sim"
	"tickloom/sim/bytecode"
	"tickloom/sim/internal/vm"
)

func TestSomePartOfTheSessionDoesEveryOperation(t *testing.T) {
	unhandled := func(op bytecode.Op) bool {
		// With no operands to speak of, most fault. Any fault but this one comes from the part that does the operation.
		err, _ := sim.Do(begin(t, chain+"\nworld w", sim.Options{}), bytecode.Instr{Op: op, A: 1}).(error)
		return errors.Is(err, vm.ErrUnhandled)
	}
	for op := range bytecode.OpCount {
		if unhandled(op) {
			t.Errorf("nothing does %s", op)
		}
	}
	if !unhandled(bytecode.OpCount) {
		t.Error("an operation that nothing does goes unnoticed")
	}
}
