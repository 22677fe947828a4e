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

// A resource is a stock and no more.
type resource struct{ plain }

func newResource(p plain) kind {
	p.stock = newStock(p.Thing)
	return &resource{p}
}

func (r *resource) begin(start vm.Value) { r.stock.begin(start.Number) }

func (r *resource) reset() { r.stock.reset() }

func (r *resource) read(field bytecode.Field) num.Number {
	switch field {
	case bytecode.Amount, bytecode.Earned, bytecode.Lifetime:
		return r.stock.read(field)
	case bytecode.Rate:
		return r.stock.rate()
	case bytecode.Cap:
		if limit, capped := r.stock.fullest(); capped {
			return amountOf(limit)
		}
		return ceiling
	case bytecode.Free:
		return r.stock.free(r.stock.read(bytecode.Amount))
	}
	return r.plain.read(field)
}

func (r *resource) span(field bytecode.Field, through int64) (bytecode.Interval, bool) {
	if field == bytecode.Amount || field == bytecode.Earned || field == bytecode.Lifetime {
		return r.stock.span(field, through), true
	}
	if field == bytecode.Free {
		return r.stock.freeSpan(through), true
	}
	return r.steady(field)
}

func (r *resource) save(saved *snapshot.Thing, keys snapshot.Keys) bool {
	r.stock.save(saved, keys)
	return true
}

func (r *resource) restore(saved *snapshot.Thing, x *snapshot.Index) { r.stock.restore(saved, x) }

func (r *resource) carry(old kind, match *carry.Match) bool {
	r.stock.carry(old.(*resource).stock, match)
	return true
}

func (r *resource) report(report *Report) { report.Values[r.qualified()] = r.probe() }

func (r *resource) probe() string { return r.stock.amount().String() }

func (r *resource) series() (journal.Series, bool) {
	return journal.Series{Group: journal.Amounts, Name: r.qualified(), Read: r.stock.amount}, true
}

func (r *resource) show(v *view.Run) {
	st := r.stock
	shown := view.Resource{Place: r.place(), Name: r.Name, Look: view.Look(r.Look), Amount: r.probe(), Parts: []view.Part{}}
	_ = r.m.Try(func() {
		if limit, capped := st.cap(); capped {
			shown.Cap = amountOf(limit).String()
		}
		shown.Rate = st.rate().String()
		for _, l := range st.lines {
			if l.producer.prepare(); !l.full.IsZero() {
				shown.Parts = append(shown.Parts, l.part())
			}
		}
	})
	v.Resources = append(v.Resources, shown)
}
