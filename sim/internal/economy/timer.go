package economy

import "tickloom/sim/bytecode"

// A timer is an Every that has a name. It is a thing only so that a layer can reset it: when it is due is the scheduler's state.
type timer struct {
	plain
	stateless
}

func newTimer(p plain) kind { return &timer{plain: p} }

func (t *timer) span(field bytecode.Field, _ int64) (bytecode.Interval, bool) { return t.steady(field) }
