package economy

import (
	"tickloom/sim/internal/memo"
	"tickloom/sim/internal/ticks"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
)

// A Network is one world's stocks and producers, as time moves them.
type Network struct {
	m *vm.Machine
	// driven are the stocks that time can change, and cyclers the producers with a cycle.
	driven  []*stock
	cyclers []*producer
	// outlook is valid while the rates of the next tick are known, and replan
	// true until the stocks have taken them.
	outlook     memo.Memo
	replan      bool
	nextPayment int64
}

func newNetwork(m *vm.Machine, things []*Thing) *Network {
	n := &Network{m: m, nextPayment: ticks.Never}
	for _, t := range things {
		if t.stock != nil && (len(t.stock.lines) > 0 || t.stock.limit.Given()) {
			n.driven = append(n.driven, t.stock)
		}
		if t.producer != nil && t.producer.cycles() {
			n.cyclers = append(n.cyclers, t.producer)
		}
	}
	return n
}

// net is the memo of what flows into and out of a stock, a second.
type net struct {
	memo.Memo
	// rate and gain leave cycles out, and average has them in. taken is what continuous consumers take.
	rate, gain, taken, average num.Number
}

func (st *stock) flows() *net {
	m, n := st.m, &st.net
	if !n.Valid() {
		at, outer := m.At, m.Begin(&n.Memo)
		st.workOutNet()
		m.End(&n.Memo, outer)
		m.At = at
	}
	m.Depend(&n.Source)
	return n
}

func (st *stock) workOutNet() {
	// The consumers that this very stock limits are scaled together, so that they take exactly what it has.
	var gain, drain, taken, cycled, limitedTake, limitedGain num.Number
	for _, l := range st.lines {
		p := l.producer
		amount := l.perSecond()
		limited := p.consumes() && !p.cycles() && p.share.stock == st && p.share.room != l.input
		switch {
		case l.full.IsZero():
		case p.cycles() && l.input:
			cycled = cycled.Sub(amount)
		case p.cycles():
			cycled = cycled.Add(amount)
		case limited && l.input:
			limitedTake = limitedTake.Add(l.full)
		case l.input:
			taken = taken.Add(amount)
		case l.full.Sign() < 0:
			drain = drain.Sub(amount)
		case limited:
			limitedGain = limitedGain.Add(l.full)
		default:
			gain = gain.Add(amount)
		}
	}
	st.m.At = st.thing.Site
	if !limitedTake.IsZero() {
		taken = taken.Add(st.supply.take.of(limitedTake))
	}
	if !limitedGain.IsZero() {
		gain = gain.Add(st.supply.add.of(limitedGain))
	}
	n := &st.net
	n.gain, n.taken, n.rate = checkCeiling(gain), taken, checkCeiling(gain.Sub(drain.Add(taken)))
	n.average = checkCeiling(n.rate.Add(cycled))
}

// Foreseen reports whether the next tick's rates are known.
func (n *Network) Foreseen() bool { return n.outlook.Valid() }

// Foresee works out the next tick's rates and caps. It changes nothing.
func (n *Network) Foresee() {
	if n.outlook.Valid() {
		return
	}
	outer := n.m.Begin(&n.outlook)
	for _, st := range n.driven {
		net := st.flows()
		n.m.At = st.thing.Site
		st.next.rate, st.next.gain = net.rate, net.gain
		st.next.cap, st.next.capped = st.cap()
	}
	n.m.End(&n.outlook, outer)
	n.replan = true
}

// Planned reports whether the stocks are on their courses for the next tick.
func (n *Network) Planned() bool { return n.outlook.Valid() && !n.replan }

// Plan sets the clocks and stocks on their courses for the next tick. It must
// run only when that tick does, so that looking ahead never moves an anchor.
func (n *Network) Plan() {
	n.Foresee()
	n.replan = false
	for _, p := range n.cyclers {
		n.m.At = p.thing.Site
		p.clock.set(n.m.Tick, p.speed, p.period)
	}
	for _, st := range n.driven {
		n.m.At = st.thing.Site
		st.setCourse()
	}
	n.findNextPayment()
}

func (st *stock) setCourse() {
	m, next := st.m, &st.next
	next.payments, next.folds = next.payments[:0], next.rate.Sign() >= 0
	for _, l := range st.lines {
		if p := l.producer; p.cycles() && !p.consumes() && !l.full.IsZero() && !p.speed.IsZero() {
			checkCeiling(l.full.Mul(p.speed))
			next.payments = append(next.payments, payment{clock: p.clock, each: sixtieths(l.full)})
			next.folds = next.folds && l.full.Sign() > 0
		}
	}
	m.Work += int64(4 + len(st.lines))
	if next.equals(&st.course) {
		return
	}
	m.Memos.ChangeCourse(m.Tick)
	wasMoving := st.moving()
	st.reanchor()
	spare := st.course.payments
	st.course, st.cachedAt = *next, -1
	next.payments = spare
	st.countPaid()
	if !wasMoving && st.moving() {
		// What has read the stock took it to stand still.
		m.Memos.Touch(&st.changed)
	}
}
