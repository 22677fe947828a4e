package economy

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/internal/carry"
	"tickloom/sim/internal/journal"
	"tickloom/sim/internal/snapshot"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

// A generator is a producer that is for sale. How many are owned is a stock, so other generators can make them.
type generator struct{ plain }

func newGenerator(p plain) kind {
	p.stock = newStock(p.Thing)
	return &generator{p}
}

func (g *generator) link() { g.producer, g.sale = newProducer(g.Thing), newSale(g.Thing) }

func (g *generator) begin(start vm.Value) { g.stock.begin(start.Number) }

func (g *generator) reset() {
	g.stock.reset()
	g.sale.reset()
	g.producer.reset()
}

func (g *generator) read(field bytecode.Field) num.Number {
	switch field {
	case bytecode.Owned:
		return g.sale.withAhead(g.stock.read(field))
	case bytecode.Free:
		return g.stock.free(g.stock.read(bytecode.Owned))
	case bytecode.Output:
		return g.producer.output()
	}
	if value, has := g.sale.read(field); has {
		return value
	}
	return g.plain.read(field)
}

func (g *generator) span(field bytecode.Field, through int64) (bytecode.Interval, bool) {
	if field == bytecode.Owned {
		return g.stock.span(field, through), true
	}
	if field == bytecode.Free {
		return g.stock.freeSpan(through), true
	}
	return g.sale.span(field, through)
}

func (g *generator) save(saved *snapshot.Thing, keys snapshot.Keys) bool {
	g.stock.save(saved, keys)
	if saved.Count = g.sale.bought; g.producer.cycles() {
		saved.Clock = (*snapshot.Clock)(&g.producer.clock)
	}
	return true
}

func (g *generator) restore(saved *snapshot.Thing, x *snapshot.Index) {
	g.stock.restore(saved, x)
	if g.sale.bought = saved.Count; g.producer.cycles() {
		g.producer.clock = clock(*saved.Clock)
	}
}

func (g *generator) carry(old kind, match *carry.Match) bool {
	from := old.(*generator)
	if g.stock.carry(from.stock, match); g.producer.cycles() {
		g.producer.clock = from.producer.clock
	}
	return true
}

func (g *generator) report(r *Report) {
	name := g.qualified()
	r.Values[name+".owned"], r.Values[name+".bought"] = g.probe(), g.sale.bought.String()
}

func (g *generator) probe() string { return g.stock.amount().String() }

func (g *generator) series() (journal.Series, bool) { return g.producer.series(), true }

func (g *generator) show(v *view.Run) {
	p := g.producer
	g.sale.show(v, view.Item{Owned: g.probe(), Produces: p.into(), Refund: g.sale.shownRefund()}, func(shown *view.Item) {
		if shown.Output = p.output().String(); !p.cycles() {
			return
		}
		if speed := g.factors[bytecode.SpeedStat].value(); speed.Sign() > 0 {
			shown.Cycle, shown.Progress = p.cycle.Number().Div(speed).String(), "0"
		}
		if c := &p.clock; !c.Period.IsZero() {
			shown.Progress = c.progress(g.m.Tick).Mod(c.Period).Div(c.Period).RoundPlaces(6).String()
		}
	})
}
