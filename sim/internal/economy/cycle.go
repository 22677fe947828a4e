package economy

import (
	"tickloom/sim/bytecode"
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
		for i := 0; i < len(st.course.payments) && !st.course.folds; i++ {
			n.nextPayment = min(n.nextPayment, st.course.payments[i].clock.nextTurn(n.m.Tick))
		}
	}
}

// NextPayment is the next tick on which a cycle must pay by itself.
func (n *Network) NextPayment() int64 { return n.nextPayment }

// A cycleShare is what the consumers whose cycles end on one tick want of a stock, and offer it.
type cycleShare struct {
	available, wanted, offered num.Number
	take, add                  share
}

// PayCycles is the second step of a tick. Nothing is worked out afresh between
// the plan and here, so the lines still hold what was read before the tick.
func (n *Network) PayCycles() {
	m, tick := n.m, n.m.Tick
	m.Work += int64(40 * (len(n.driven) + len(n.cyclers)))
	for _, st := range n.driven {
		m.At = st.thing.Site
		st.cycle = cycleShare{available: st.Held(tick - 1).Sub(st.net.taken)}
		if c := &st.course; !c.folds {
			for i := range c.payments {
				st.add(c.payments[i].each.Mul(c.payments[i].clock.turnsOn(tick)), c.cap, c.capped)
			}
		}
	}
	for _, p := range n.cyclers {
		if p.turns = zero; p.consumes() {
			p.turns = p.clock.turnsOn(tick)
		}
	}
	for _, st := range n.driven {
		m.At = st.thing.Site
		st.shareCycles(tick)
	}
	for _, p := range n.cyclers {
		if !p.turns.IsZero() {
			m.At = p.thing.Site
			p.convert()
		}
	}
	n.findNextPayment()
}

func (l *line) due() num.Number { return sixtieths(l.full.Mul(l.producer.turns)) }

func (st *stock) shareCycles(tick int64) {
	c := &st.cycle
	for _, l := range st.lines {
		switch {
		case l.producer.turns.IsZero() || l.full.Sign() <= 0:
		case l.input:
			c.wanted = c.wanted.Add(l.due())
		default:
			c.offered = c.offered.Add(l.due())
		}
	}
	c.take = newShare(st, false, bytecode.Lesser(c.available, st.Held(tick)), c.wanted)
	if st.course.capped {
		c.add = newShare(st, true, st.course.cap.Sub(st.Held(tick)), c.offered)
	}
}

// convert lets a consumer's cycle take its inputs and pay, at the share that its stocks allow.
func (p *producer) convert() {
	p.limitShare(func(l *line) *share {
		if l.input {
			return &l.stock.cycle.take
		}
		return &l.stock.cycle.add
	})
	for i := range p.inputs {
		l := &p.inputs[i]
		l.stock.add(p.share.of(l.due()).Neg(), zero, false)
	}
	for i := range p.outputs {
		l := &p.outputs[i]
		l.stock.add(p.share.of(l.due()), l.stock.course.cap, l.stock.course.capped)
	}
}
