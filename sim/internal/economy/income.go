package economy

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/internal/journal"
	"tickloom/sim/num"
)

// An income is a producer of which there is always one.
type income struct {
	plain
	stateless
}

func newIncome(p plain) kind { return &income{plain: p} }

func (i *income) link() { i.producer = newProducer(i.Thing) }

func (i *income) read(field bytecode.Field) num.Number {
	if field == bytecode.Output {
		return i.producer.output()
	}
	return i.plain.read(field)
}

func (i *income) span(field bytecode.Field, _ int64) (bytecode.Interval, bool) {
	return i.steady(field)
}

func (i *income) series() (journal.Series, bool) { return i.producer.series(), true }
