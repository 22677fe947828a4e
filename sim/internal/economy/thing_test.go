package economy

import (
	"testing"

	"tickloom/sim/bytecode"
)

func TestEveryKindOfThingCanBeMade(t *testing.T) {
	for kind := bytecode.Kind(1); kind < bytecode.KindCount; kind++ {
		if _, listed := kinds[kind]; listed == (kind == bytecode.Parameter) {
			t.Errorf("%s is listed: %t", kind, listed)
		}
	}
}
