package economy

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// Where converters feed one another in a loop, each could run on what the last is about to make, and so
// make something from nothing. One line of the loop must wait: what it brings is for the next tick.
// A loop that loses goods on the way round cannot do that, and waits for nothing.

const (
	unvisited = iota
	beingVisited
	visited
)

// openLoops marks the lines that wait. A loop needs none if it passes a stock that holds all that is wanted of it.
func (c *chain) openLoops() {
	for _, st := range c.stocks {
		if st.stake.visit = unvisited; c.holdsPlenty(st) {
			st.stake.visit = visited
		}
	}
	if c.losesGoods() {
		return
	}
	// A loop is best opened where goods come in from outside, since those need not wait for it.
	for _, fedFirst := range [...]bool{true, false} {
		for _, st := range c.stocks {
			if st.stake.visit == unvisited && (st.stake.outside.Sign() > 0) == fedFirst {
				c.followGoods(st)
			}
		}
	}
}

// losesGoods reports whether one unit of any stock that is short comes to less than one after some rounds of converting.
func (c *chain) losesGoods() bool {
	const mostRounds = 64
	for _, st := range c.stocks {
		if st.stake.yield = zero; st.stake.visit == unvisited {
			st.stake.yield = one
		}
	}
	for range min(4*len(c.stocks), mostRounds) {
		lost := true
		for _, st := range c.stocks {
			st.stake.nextYield = zero
			for _, taken := range st.paced {
				if st.stake.visit == unvisited && taken.input && c.amount(taken).Sign() > 0 {
					st.stake.nextYield = bytecode.Greater(st.stake.nextYield, c.yieldOf(taken.producer).Div(c.amount(taken)))
				}
			}
			// A loop that keeps all its goods may be rounded to a little less.
			lost = lost && st.stake.nextYield.Settled().Cmp(one) < 0
		}
		if lost {
			return true
		}
		for _, st := range c.stocks {
			st.stake.yield = st.stake.nextYield
		}
	}
	return false
}

// yieldOf is what a consumer's outputs come to after the rounds so far.
func (c *chain) yieldOf(p *producer) (total num.Number) {
	for i := range p.outputs {
		if l := &p.outputs[i]; l.stock.chain == c && c.amount(l).Sign() > 0 {
			total = total.Add(c.amount(l).Mul(l.stock.stake.yield))
		}
	}
	return total
}

func (c *chain) holdsPlenty(st *stock) bool {
	var wanted num.Number
	if st.stake.outside.Sign() < 0 {
		wanted = st.stake.outside.Neg()
	}
	for _, l := range st.paced {
		if l.input {
			wanted = wanted.Add(c.lump(l))
		}
	}
	return wanted.IsZero() || st.reaches(wanted)
}

func (c *chain) followGoods(st *stock) {
	st.stake.visit = beingVisited
	for _, taken := range st.paced {
		if !taken.input || c.amount(taken).IsZero() {
			continue
		}
		for i := range taken.producer.outputs {
			switch l := &taken.producer.outputs[i]; {
			case l.stock.chain != c || c.amount(l).Sign() <= 0:
			case l.stock.stake.visit == beingVisited:
				l.closesLoop, l.stock.stake.delayed = true, true
			case l.stock.stake.visit == unvisited:
				c.followGoods(l.stock)
			}
		}
	}
	st.stake.visit = visited
}
