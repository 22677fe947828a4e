package economy

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

// Flows lists what the last world's things hold and move. What would fault is left at zero.
func (e *Economy) Flows() []view.Flow {
	flows := make([]view.Flow, 0, len(e.world))
	for _, t := range e.world {
		if t.Local || !e.m.Serves(t.Site, 1) {
			continue
		}
		f := view.Flow{ID: t.ID}
		for _, fill := range [...]func(*Thing, *view.Flow){flowOfStock, flowOfProducer, flowOfSale, flowOfFactors} {
			_ = e.m.Try(func() { fill(t, &f) })
		}
		flows = append(flows, f)
	}
	return flows
}

func flowOfStock(t *Thing, f *view.Flow) {
	if t.stock != nil {
		f.Lifetime = t.stock.field(bytecode.Lifetime, t.m.Tick)
	}
	// A gain has no memo, so it can be read as a field only from inside a formula.
	if fields := t.Kind.Fields(); t.Kind == bytecode.Layer {
		f.Amount = t.Reward()
	} else if len(fields) > 0 {
		f.Amount = t.kind.read(fields[0])
	}
	switch kind := t.kind.(type) {
	case *resource:
		limit, capped := t.stock.cap()
		f.Limit, f.Limited = amountOf(limit), capped
		f.Rate = t.stock.rate()
	case *store:
		f.Limit, f.Limited = amountOf(kind.cap()), true
	case *job:
		if kind.limit.Given() {
			f.Limit, f.Limited = kind.most(), true
		}
	case *upgrade:
		f.Effect = kind.effect()
	case *recipe:
		kind.flow(f)
	}
}

func flowOfProducer(t *Thing, f *view.Flow) {
	p := t.producer
	if p == nil {
		return
	}
	p.prepare()
	streams := func(lines []line) []view.Stream {
		list := make([]view.Stream, len(lines))
		for i := range lines {
			l := &lines[i]
			if list[i].Stock = l.stock.thing.ID; !l.full.IsZero() {
				list[i].Each, list[i].Full, list[i].Rate = l.amount.Number(), l.full, l.perSecond()
			}
		}
		return list
	}
	f.Inputs, f.Outputs = streams(p.inputs), streams(p.outputs)
	if share, by := p.pace(keptUp), &p.slowedBy; share.Slowed() && by.stock != nil && !p.count().IsZero() {
		f.HeldBy, f.NoRoom, f.Pace = by.stock.thing.ID, by.room, share.Part()
	}
}

func flowOfSale(t *Thing, f *view.Flow) {
	s := t.sale
	if s == nil {
		return
	}
	if f.Locked = !s.requires.Truth(); s.limit.Given() {
		f.Limit, f.Limited = bytecode.FloorOf(s.limit.Number()), true
	}
	if s.inStock() {
		for i, price := range s.next()[:len(s.purses)] {
			f.Prices = append(f.Prices, view.Stream{Stock: s.purses[i].thing.ID, Each: price})
		}
	}
}

func flowOfFactors(t *Thing, f *view.Flow) {
	for stat, product := range t.factors {
		product.each(func(factor bytecode.Factor, value, level num.Number) {
			if factor.Adds {
				value = one.Add(bonus(value, level))
			} else {
				value = t.e.raise(factor, value, level)
			}
			site := t.m.Code.Routines[factor.Value].Site
			f.Factors = append(f.Factors, view.Boost{Site: site, Label: factor.Label, Stat: bytecode.Stat(stat), Value: value, Adds: factor.Adds})
		})
	}
	if player := t.e.Player(int(t.Seat)); player != nil && t.producer != nil {
		f.Factors = append(f.Factors, view.Boost{Site: player.Site, Label: "Away", Stat: bytecode.SpeedStat, Value: t.e.tempo(t.Seat)})
	}
}

// flow spreads what the crafts under way take and give over the time that they last.
func (r *recipe) flow(f *view.Flow) {
	f.Queued = r.Queued
	crafts := zero
	for _, b := range r.Running {
		crafts = crafts.Add(b.Count.Mul(sixty).Div(num.FromInt(max(b.End.Tick()-b.Begun, 1))))
	}
	for _, term := range r.Yields {
		each := r.m.NumberIn(vm.Frame{}, term.Amount)
		f.Outputs = append(f.Outputs, view.Stream{Stock: term.Stock, Each: each, Rate: each.Mul(crafts)})
	}
	for i, price := range r.sale.next()[:len(r.sale.purses)] {
		f.Inputs = append(f.Inputs, view.Stream{Stock: r.sale.purses[i].thing.ID, Each: price, Rate: price.Mul(crafts)})
	}
}
