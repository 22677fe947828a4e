package economy

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// A formula that has a name is a thing only so that factors can be put on it.
type formula struct {
	plain
	stateless
}

func newFormula(p plain) kind { return &formula{plain: p} }

func (f *formula) read(field bytecode.Field) num.Number {
	if field == bytecode.Boost {
		return f.factors[bytecode.OutputStat].value()
	}
	return f.plain.read(field)
}

func (f *formula) span(field bytecode.Field, _ int64) (bytecode.Interval, bool) {
	return f.steady(field)
}
