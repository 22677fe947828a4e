package economy

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/internal/journal"
	"tickloom/sim/num"
)

// A unitKind stands for its units, whose state is the herd's.
type unitKind struct {
	plain
	stateless
}

func newUnitKind(p plain) kind { return &unitKind{plain: p} }

func (e *Economy) handleUnitKinds() {
	e.m.Action(bytecode.Spawn, func(in *bytecode.Instr) { e.herd.Spawn(e.At(num.Fixed(in.A)).Layout, in) })
}

func (k *unitKind) count() num.Number { return num.FromInt(int64(k.e.herd.Count(k.Layout))) }

func (k *unitKind) read(field bytecode.Field) num.Number {
	if field == bytecode.Count {
		return k.count()
	}
	return k.plain.read(field)
}

func (k *unitKind) span(field bytecode.Field, _ int64) (bytecode.Interval, bool) {
	return k.steady(field)
}

func (k *unitKind) report(r *Report) { r.Values[k.qualified()+".count"] = k.count().String() }

func (k *unitKind) series() (journal.Series, bool) {
	return journal.Series{Group: journal.Amounts, Name: k.qualified(), Read: k.count}, true
}
