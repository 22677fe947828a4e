package economy

import (
	"tickloom/sim/internal/memo"
	"tickloom/sim/internal/ticks"
	"tickloom/sim/internal/vm"
)

// A Network is one world's stocks and producers, as time moves them.
type Network struct {
	m *vm.Machine
	// driven are the stocks that time can change, and cyclers the producers with a cycle.
	driven  []*stock
	cyclers []*producer
	// chains stand each after those that feed it.
	chains []*chain
	// outlook is valid while the rates of the next tick are known, and replan
	// true until the stocks have taken them.
	outlook     memo.Memo
	replan      bool
	nextPayment int64
	// farsighted is true while a bot weighs items, and spent marks its currencies. foreseeing stirs what depends on that.
	farsighted bool
	spent      uint64
	foreseeing memo.Source
}

func newNetwork(e *Economy, script int32) *Network {
	n := &Network{m: e.m, nextPayment: ticks.Never}
	for i := range e.m.Code.Scripts[script].Chains {
		n.chains = append(n.chains, newChain(n, &e.m.Code.Scripts[script].Chains[i], e.things))
	}
	for _, t := range e.world {
		if t.stock != nil && (len(t.stock.lines) > 0 || t.stock.limit.Given()) {
			n.driven = append(n.driven, t.stock)
			t.stock.sortLines()
		}
		if t.producer != nil && t.producer.cycles() {
			n.cyclers = append(n.cyclers, t.producer)
		}
	}
	return n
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
	for _, l := range st.paying {
		if p := l.producer; !l.full.IsZero() && !p.speed.IsZero() {
			checkCeiling(l.full.Mul(p.speed))
			next.payments = append(next.payments, payment{clock: p.clock, each: sixtieths(l.full)})
			next.folds = next.folds && l.full.Sign() > 0
		}
	}
	m.Work += int64(4 + len(st.paying))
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
