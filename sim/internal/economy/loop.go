package economy

import "tickloom/sim/num"

// Where converters feed one another in a loop, each could run on what the last is about to make, and so
// make something from nothing. One line of the loop must wait: what it brings is for the next tick.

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
	// A loop is best opened where goods come in from outside, since those need not wait for it.
	for _, fedFirst := range [...]bool{true, false} {
		for _, st := range c.stocks {
			if st.stake.visit == unvisited && (st.stake.outside.Sign() > 0) == fedFirst {
				c.followGoods(st)
			}
		}
	}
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
