package economy

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/internal/memo"
	"tickloom/sim/internal/pace"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
)

// An outlook is a question that is asked of a chain's paces.
type outlook uint8

const (
	// nextTick is how far the continuous consumers run on the next tick.
	nextTick outlook = iota
	// keptUp is how far each runs on average: in full while its stocks cover its next tick or cycle, and else as they are supplied.
	keptUp
	// thisCycle is how far the cycles that end on the present tick run.
	thisCycle
	outlooks
)

// A chain works out the paces of consumers that can hold one another back.
type chain struct {
	m         *vm.Machine
	network   *Network
	consumers []*producer
	stocks    []*stock
	looped    bool
	memos     [thisCycle]memo.Memo

	// The rest is what one question is worked out with.
	asked  outlook
	solver pace.Solver
	// bounds says what each of the solver's limits stands for.
	bounds []bound
}

// A bound is a stock's supply or, with room, the space left in it: for the continuous consumers or, with cycles, for the others.
type bound struct {
	stock        *stock
	room, cycles bool
}

// A stake is a stock's part in the question that its chain is working out.
type stake struct {
	// outside is what producers of no chain or another add, less what they drain.
	outside num.Number
	// delayed is true if some of what arrives cannot be used until later.
	delayed bool
	cap     num.Number
	capped  bool
	// emptied and filled say whether its supply or its room sets some pace.
	emptied, filled bool
	// visit is where the search for loops has got to with it, and the yields what one unit of it is converted into.
	visit            uint8
	yield, nextYield num.Number
}

func newChain(n *Network, declared *bytecode.Chain, things []*Thing) *chain {
	c := &chain{m: n.m, network: n, looped: declared.Looped}
	for i, id := range declared.Consumers {
		p := things[id].producer
		p.chain, p.index, c.consumers = c, i, append(c.consumers, p)
	}
	for _, id := range declared.Stocks {
		st := things[id].stock
		st.chain, c.stocks = c, append(c.stocks, st)
	}
	return c
}

// pace is how far a producer runs.
func (p *producer) pace(asked outlook) *pace.Share {
	if c := p.chain; c != nil {
		m, kept := c.m, &c.memos[asked]
		if !kept.Valid() {
			at, outer := m.At, m.Begin(kept)
			if asked == nextTick {
				c.workOutTick()
			} else {
				c.workOutAverages()
			}
			m.End(kept, outer)
			m.At = at
		}
		m.Depend(&kept.Source)
	}
	return &p.shares[asked]
}

// amount is what one of the chain's own lines carries at full pace, for the question that is asked.
func (c *chain) amount(l *line) num.Number {
	switch cycles := l.producer.cycles(); {
	case c.asked == thisCycle:
		return l.due()
	case !cycles || l.full.IsZero():
		return l.full
	case c.asked == keptUp:
		return l.average
	}
	return zero
}

// gather reads all that the continuous flows or their averages are worked out from, besides what the stocks hold.
func (c *chain) gather(asked outlook) {
	for _, p := range c.consumers {
		p.prepare()
	}
	for _, st := range c.stocks {
		free := st.unpaced.total(c.m)
		stake := stake{outside: free.continuous()}
		if asked == keptUp {
			stake.outside = stake.outside.Add(free.cycled)
		}
		for _, l := range st.paced {
			switch p := l.producer; {
			case l.late:
				stake.delayed = true
			case p.chain == c:
			case asked == keptUp:
				stake.outside = stake.outside.Add(l.perSecond())
			case !p.cycles():
				p.prepare()
				stake.outside = stake.outside.Add(p.pace(nextTick).Of(l.full))
			}
		}
		if stake.cap, stake.capped = st.cap(); st.store != nil {
			if limit, tight := st.store.roomOf(st, asked); tight && (!stake.capped || limit.Cmp(stake.cap) < 0) {
				stake.cap, stake.capped = limit, true
			}
		}
		if asked == keptUp && stake.capped {
			stake.outside = stake.outside.Sub(st.spilling(stake.cap))
		}
		st.stake = stake
	}
	c.begin(asked)
}

// begin forgets the last question.
func (c *chain) begin(asked outlook) {
	c.asked, c.m.At = asked, c.consumers[0].thing.Site
	for _, p := range c.consumers {
		for _, lines := range [...][]line{p.inputs, p.outputs} {
			for i := range lines {
				lines[i].held, lines[i].closesLoop = false, false
			}
		}
	}
	if c.looped {
		c.openLoops()
	}
}

// scarce is a level that a stock reaches if it holds anything at all.
var scarce, _ = num.Parse("1e-9000000000000000")

// workOutTick finds the paces of the next tick.
//
// It reads exactly what a stock holds only if that is empty or full, or would be by the end of the tick.
// Of the others it notes only that they are not, so a steady chain's paces hold until one of them is.
func (c *chain) workOutTick() {
	c.gather(nextTick)
	c.solver.Begin(len(c.consumers))
	c.holdAtEdges()
	for again := true; again; {
		c.solve(func(b bound) num.Number {
			if b.room {
				return b.stock.stake.cap.Sub(b.stock.heldNow()).Sub(b.stock.stake.outside)
			}
			return b.stock.heldNow().Add(b.stock.stake.outside)
		})
		again = false
		c.eachBound(func(b bound) {
			if c.isLoose(b) && !b.allows(c.netUse(b)) {
				again = true
				c.hold(b)
			}
		})
	}
	for _, st := range c.stocks {
		switch st.toEdge = zero; {
		case st.stake.filled:
			st.toEdge = st.stake.cap.Sub(st.heldNow())
		case st.stake.emptied:
			st.toEdge = st.heldNow().Neg()
		}
	}
}

// eachBound visits what may slow the chain, from upstream to downstream. Only averages have bounds for cycles.
func (c *chain) eachBound(visit func(b bound)) {
	for _, st := range c.stocks {
		for _, b := range [...]bound{{st, false, false}, {st, false, true}, {st, true, false}, {st, true, true}} {
			if (!b.room || st.stake.capped) && (!b.cycles || c.asked == keptUp) {
				visit(b)
			}
		}
	}
}

// mayHold reports whether a bound can slow a line.
func (c *chain) mayHold(b bound, l *line) bool {
	p := l.producer
	return p.chain == c && l.input != b.room && !l.spills && (c.asked != keptUp || p.cycles() == b.cycles) && c.amount(l).Sign() > 0
}

// isLoose reports whether a bound has lines that it could slow, and that are not yet subject to it.
func (c *chain) isLoose(b bound) bool {
	for _, l := range b.stock.paced {
		if !l.held && c.mayHold(b, l) {
			return true
		}
	}
	return false
}

// hold makes all the lines that a bound can slow subject to it.
func (c *chain) hold(b bound) {
	for _, l := range b.stock.paced {
		l.held = l.held || c.mayHold(b, l)
	}
}

// holdAtEdges puts in force the bounds of the stocks that are empty or full.
func (c *chain) holdAtEdges() {
	c.eachBound(func(b bound) {
		if st := b.stock; c.isLoose(b) && (b.room && st.reaches(st.stake.cap) || !b.room && !st.reaches(scarce)) {
			c.hold(b)
		}
	})
}

// allows reports whether the stock holds an amount or, for its room, has more space than that.
func (b bound) allows(amount num.Number) bool {
	switch {
	case amount.Sign() <= 0:
		return true
	case b.room:
		return !b.stock.reaches(b.stock.stake.cap.Sub(amount))
	}
	return b.stock.reaches(amount)
}

// use is what a line of the chain uses of a bound at full pace or, if negative, adds to it.
func (c *chain) use(b bound, l *line) num.Number {
	switch amount := c.amount(l); {
	case l.closesLoop && !b.room, l.spills && b.room:
		return zero
	case c.asked == keptUp && !b.cycles && l.producer.cycles() && l.input != b.room:
		// Cycles pay after the tick, so they have only what the continuous consumers leave.
		return zero
	case l.input == b.room:
		return amount.Neg()
	default:
		return amount
	}
}

// netUse is what one tick takes of a bound at the paces that were found, less what it brings.
func (c *chain) netUse(b bound) num.Number {
	total, size := b.stock.stake.outside, zero
	if !b.room {
		total = total.Neg()
	}
	for _, l := range b.stock.paced {
		if p := l.producer; p.chain == c {
			use := p.shares[c.asked].Of(c.use(b, l))
			total, size = total.Add(use), size.Add(use.Abs())
		}
	}
	if pace.Near(total, zero, size) {
		return zero
	}
	return total
}

// solve gives each consumer its share, under the bounds that hold any line. spare says what each has for the chain.
func (c *chain) solve(spare func(b bound) num.Number) {
	c.solver.Clear()
	c.bounds = c.bounds[:0]
	c.eachBound(func(b bound) {
		var limit *pace.Limit
		for _, l := range b.stock.paced {
			if limit == nil && l.held && c.mayHold(b, l) {
				pair := int(b.stock.thing.ID)
				if b.stock.stake.delayed {
					pair = 0
				}
				limit, c.bounds = c.solver.Add(spare(b), pair), append(c.bounds, b)
			}
		}
		for i := 0; limit != nil && i < len(b.stock.paced); i++ {
			if l := b.stock.paced[i]; l.producer.chain == c {
				limit.Add(l.producer.index, c.use(b, l), l.held && c.mayHold(b, l))
			}
		}
	})
	if !c.solver.Solve() {
		vm.Fail("%s is one of more than %d converters that all hold one another back; give some of their stocks more supply or no cap", c.consumers[0].thing.Name, pace.MostTangled)
	}
	c.m.Work += 10*int64(len(c.consumers)) + 4*c.solver.TakeWork()
	for _, st := range c.stocks {
		st.stake.emptied, st.stake.filled = false, false
	}
	for i, p := range c.consumers {
		share, limit := c.solver.Pace(i)
		if p.shares[c.asked] = *share; limit < 0 {
			continue
		}
		b := c.bounds[limit]
		stake := &b.stock.stake
		if stake.emptied, stake.filled = stake.emptied || !b.room, stake.filled || b.room; c.asked == keptUp {
			p.slowedBy = b
		}
	}
}
