package economy

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/internal/pace"
	"tickloom/sim/internal/ticks"
	"tickloom/sim/num"
)

// foresight is how many ticks a bot spreads what a stock holds over. A few carts left in
// the yard then do not pass for a supply of them, and a mountain of ore does.
var foresight = num.FromInt(300 * ticks.PerSecond)

// workOutAverages finds the paces that can be kept up. A line is subject
// to its stock's supply or room once the stock does not cover its next tick or cycle.
func (c *chain) workOutAverages() {
	c.gather(keptUp)
	c.m.Depend(&c.network.foreseeing)
	c.solver.Begin(len(c.consumers))
	c.eachBound(c.fitCycles)
	if !c.network.farsighted {
		c.holdAtEdges()
	} else {
		c.eachBound(func(b bound) {
			// A bot's own spending makes room in its currencies.
			if !b.room || b.stock.budget.spent != c.network.spent {
				c.hold(b)
			}
		})
	}
	for again := true; again; {
		c.solve(c.supply)
		again = false
		if !c.network.farsighted {
			c.eachBound(func(b bound) { again = c.holdUncovered(b) || again })
		}
	}
}

// supply is what a bound has for the chain on an average tick.
func (c *chain) supply(b bound) num.Number {
	st := b.stock
	switch {
	case b.room && c.network.farsighted:
		return bytecode.Greater(st.stake.cap.Sub(st.heldNow()), zero).Div(foresight).Sub(st.stake.outside)
	case b.room:
		return st.stake.outside.Neg()
	case st.stake.delayed:
		// What comes late is not counted as it comes, so the stock itself stands for it: it is used up and put back, turn by turn.
		turn := zero
		for _, l := range st.paced {
			if c.mayHold(b, l) {
				turn = bytecode.Greater(turn, c.lump(l).Div(c.amount(l)))
			}
		}
		return st.stake.outside.Add(st.heldNow().Div(turn))
	case c.network.farsighted:
		return st.stake.outside.Add(st.heldNow().Div(foresight))
	}
	return st.stake.outside
}

// lump is what a line of the chain moves at once, at full pace: in a tick, or as its cycle ends.
func (c *chain) lump(l *line) num.Number {
	if c.asked == keptUp && l.producer.cycles() && !c.amount(l).IsZero() {
		return bytecode.Greater(sixtieths(l.full), l.average)
	}
	return c.amount(l)
}

// holdUncovered makes lines subject to a bound that does not cover them, and reports whether there were any.
func (c *chain) holdUncovered(b bound) (found bool) {
	if !c.isLoose(b) {
		return false
	}
	together := zero
	for _, l := range b.stock.paced {
		if l.held || !c.mayHold(b, l) {
			continue
		}
		if needed := l.producer.shares[keptUp].Of(c.lump(l)); !b.cycles {
			together = together.Add(needed)
		} else if !b.allows(needed) {
			l.held, found = true, true
		}
	}
	if !b.allows(together) {
		c.hold(b)
		return true
	}
	return found
}

// fitCycles slows the cycles that move more at once than a stock can hold, unless others move it on the same ticks.
func (c *chain) fitCycles(b bound) {
	st := b.stock
	if !b.cycles || !st.stake.capped {
		return
	}
	for _, l := range st.paced {
		if !c.mayHold(b, l) || c.lump(l).Cmp(st.stake.cap) <= 0 {
			continue
		}
		fits := l.fits(st.stake.cap)
		if c.solver.Restrict(l.producer.index, pace.NewShare(fits, c.lump(l))) {
			l.producer.slowedBy = bound{stock: st, room: true}
		}
	}
}

// fits is the most that a cycle's line can move at once: a cap, and what other cycles move the other way on the same ticks.
func (l *line) fits(limit num.Number) num.Number {
	for _, other := range l.stock.lines {
		if q := other.producer; other.input != l.input && !other.late && q.cycles() && other.full.Sign() > 0 && q.keepsTimeWith(l.producer) {
			limit = limit.Add(bytecode.Greater(sixtieths(other.full), other.average))
		}
	}
	return limit
}

// spilling is what cycles that take no inputs pay past a cap on an average tick, even into an empty stock. It is no supply.
func (st *stock) spilling(limit num.Number) (lost num.Number) {
	for _, l := range st.paying {
		if l.late || l.full.Sign() <= 0 {
			continue
		}
		lump := bytecode.Greater(sixtieths(l.full), l.average)
		if lump.Cmp(limit) > 0 {
			kept := pace.NewShare(l.fits(limit), lump)
			lost = lost.Add(l.average.Sub(kept.Of(l.average)))
		}
	}
	return lost
}

// keepsTimeWith reports whether a cycle may end whenever another does: it is as long, or ends on every tick.
func (p *producer) keepsTimeWith(other *producer) bool {
	return p.speed.Cmp(p.period) >= 0 || p.period.Mul(other.speed).Cmp(other.period.Mul(p.speed)) == 0
}

// lookFar has rates worked out as an appraisal with some mark needs them or, with zero, again as they are shown.
func (e *Economy) lookFar(mark uint64) {
	if n := e.Network; len(n.chains) > 0 {
		n.farsighted, n.spent = mark != 0, mark
		e.m.Memos.TouchRates(&n.foreseeing)
	}
}
