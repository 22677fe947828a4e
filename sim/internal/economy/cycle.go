package economy

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/pace"
	"tickloom/sim/internal/ticks"
	"tickloom/sim/num"
)

// findNextPayment finds the next tick on which a cycle pays that is not folded into a stock's function.
func (n *Network) findNextPayment() {
	n.nextPayment = ticks.Never
	if len(n.cyclers) == 0 {
		return
	}
	for _, p := range n.cyclers {
		if p.consumes() {
			n.nextPayment = min(n.nextPayment, p.clock.nextTurn(n.m.Tick))
		}
	}
	for _, st := range n.driven {
		if st.Saws() {
			n.nextPayment = min(n.nextPayment, st.clearUntil)
		}
		for i := 0; i < len(st.course.payments) && !st.folded(); i++ {
			n.nextPayment = min(n.nextPayment, st.course.payments[i].clock.nextTurn(n.m.Tick))
		}
	}
}

// NextPayment is the next tick on which a cycle must pay by itself.
func (n *Network) NextPayment() int64 { return n.nextPayment }

// PayCycles is the second step of a tick. Nothing is worked out afresh between
// the plan and here, so the lines still hold what was read before the tick.
func (n *Network) PayCycles() {
	m, tick := n.m, n.m.Tick
	m.Work += int64(40 * (len(n.driven) + len(n.cyclers)))
	for _, st := range n.driven {
		m.At = st.thing.Site
		st.payment = lumpSum{spilt: st.spillage(tick)}
		if c := &st.course; !st.folded() {
			for i := range c.payments {
				limit, capped := st.plannedCap()
				st.add(c.payments[i].each.Mul(c.payments[i].clock.turnsOn(tick)), limit, capped)
			}
		} else if st.clearUntil == tick {
			st.set(st.Held(tick))
		}
	}
	for _, p := range n.cyclers {
		if p.turns = zero; p.consumes() {
			p.turns = p.clock.turnsOn(tick)
		}
	}
	for _, s := range n.stores {
		s.promised = zero
	}
	for _, c := range n.chains {
		if slices.ContainsFunc(c.consumers, func(p *producer) bool { return !p.turns.IsZero() }) {
			c.workOutCycles()
		}
	}
	for _, p := range n.cyclers {
		if !p.turns.IsZero() {
			m.At = p.thing.Site
			p.convert()
		}
	}
	for _, st := range n.driven {
		st.settlePayments()
	}
	for _, s := range n.stores {
		s.spillByproducts()
	}
	n.findNextPayment()
}

// plannedCap is the most that the stock can hold now, by the caps that were read before the tick.
func (st *stock) plannedCap() (limit num.Number, capped bool) {
	if st.store != nil {
		return st.within(st.course.cap, st.course.capped, st.store.planned)
	}
	return st.course.cap, st.course.capped
}

// Restless names the quickest of the cycles that must be paid by themselves, if together they end on most ticks.
func (n *Network) Restless() (site bytecode.SiteID, reason string) {
	var quickest, all num.Number
	for _, p := range n.cyclers {
		unfolded := slices.IndexFunc(p.outputs, func(l line) bool { return !l.stock.folded() })
		if p.clock.Speed.IsZero() || !p.consumes() && unfolded < 0 {
			continue
		}
		often := one
		if p.clock.Period.Cmp(p.clock.Speed) > 0 {
			often = p.clock.Speed.Div(p.clock.Period)
		}
		if all = all.Add(often); often.Cmp(quickest) <= 0 {
			continue
		}
		if quickest, site, reason = often, p.thing.Site, "its cycle takes its inputs on most ticks"; !p.consumes() {
			reason = "its cycle pays on most ticks into " + p.outputs[unfolded].stock.Name() + ", which is all but empty or full, or shares a store"
		}
	}
	switch {
	case all.Mul(two).Cmp(one) < 0:
		return 0, ""
	case quickest.Mul(two).Cmp(one) < 0:
		return site, "its cycle is the quickest of several that together end on most ticks; without cycles they would skip"
	}
	return site, reason + "; without a cycle it would skip"
}

// A lumpSum is what the consumers whose cycles end on one tick do to a stock.
type lumpSum struct {
	// spilt is what other cycles paid on that tick past the stock's cap. It is saved as far as the consumers make room for it.
	spilt num.Number
	// moved is all that they have taken and added.
	moved num.Number
	// extra is the part of that which is by-products.
	extra num.Number
	// emptied and filled say whether it has slowed any of them.
	emptied, filled bool
}

// spillage is what the cycles that take no inputs pay on a tick past the cap of a stock that can slow consumers.
func (st *stock) spillage(tick int64) num.Number {
	c := &st.course
	if st.chain == nil || st.store != nil || !c.capped || len(c.payments) == 0 {
		return zero
	}
	held := bytecode.Lesser(bytecode.Greater(st.Held(tick-1).Add(c.rate), zero), c.cap)
	for i := range c.payments {
		held = held.Add(c.payments[i].each.Mul(c.payments[i].clock.turnsOn(tick)))
	}
	return bytecode.Greater(held.Sub(c.cap), zero)
}

func (l *line) due() num.Number { return sixtieths(l.full.Mul(l.producer.turns)) }

// workOutCycles shares out what the stocks hold now among the cycles that end.
func (c *chain) workOutCycles() {
	for _, st := range c.stocks {
		st.stake = stake{outside: st.payment.spilt}
		if st.stake.cap, st.stake.capped = st.plannedCap(); st.store != nil {
			// The room is promised to this stock alone, so that no other member's cycles count on it.
			held := st.Held(c.m.Tick)
			st.stake.cap = bytecode.Greater(st.stake.cap.Sub(st.store.promised), held)
			for _, l := range st.paced {
				if !l.input && l.full.Sign() > 0 {
					st.store.promised = st.store.promised.Add(bytecode.Lesser(l.due(), st.stake.cap.Sub(held)))
				}
			}
		}
		for _, l := range st.paced {
			if p := l.producer; p.chain != c && !p.turns.IsZero() {
				st.stake.outside = st.stake.outside.Add(p.shares[thisCycle].Of(l.due()))
			}
		}
	}
	c.begin(thisCycle)
	c.solver.Begin(len(c.consumers))
	c.eachBound(c.hold)
	c.solve(func(b bound) num.Number {
		held := b.stock.Held(c.m.Tick).Add(b.stock.stake.outside)
		if b.room {
			return b.stock.stake.cap.Sub(held)
		}
		return held
	})
	for _, st := range c.stocks {
		st.payment.emptied, st.payment.filled = st.stake.emptied, st.stake.filled
	}
}

// convert lets a consumer's cycle take its inputs and pay. Its stocks may be out of their bounds until all others have too.
func (p *producer) convert() {
	share := &p.shares[thisCycle]
	for _, lines := range [...][]line{p.inputs, p.outputs} {
		for i := range lines {
			l := &lines[i]
			amount := share.Of(l.due())
			if amount.IsZero() {
				continue
			}
			l.stock.payment.moved = l.stock.payment.moved.Add(amount.Abs())
			if l.input {
				amount = amount.Neg()
			}
			l.stock.shift(amount)
			if l.spills {
				l.stock.payment.extra = l.stock.payment.extra.Add(amount)
			}
		}
	}
}

// settlePayments brings a stock back within its bounds, and takes the dust of shares off it.
func (st *stock) settlePayments() {
	paid, c := &st.payment, &st.course
	if paid.moved.IsZero() {
		return
	}
	held := st.base.Add(paid.spilt)
	switch {
	case c.capped && (held.Cmp(c.cap) > 0 || paid.filled && pace.Near(held, c.cap, paid.moved)):
		held = c.cap
	case held.Sign() < 0 || paid.emptied && pace.Near(held, zero, paid.moved):
		held = zero
	}
	st.set(held)
}
