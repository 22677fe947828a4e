package economy

import (
	"slices"

	"tickloom/sim/bytecode"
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
	chains    []*chain
	stores    []*store
	precision *precision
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
	for _, id := range e.m.Code.Scripts[script].Stocks {
		if st := e.things[id].stock; len(st.lines) > 0 || st.limit.Given() || st.store != nil {
			n.driven = append(n.driven, st)
			st.sortLines()
		}
	}
	for _, t := range e.world {
		switch kind := t.kind.(type) {
		case *store:
			n.stores = append(n.stores, kind)
		case *precision:
			n.precision = kind
			kind.attach(e.world)
		}
		// A cycle that neither takes nor pays is only a divisor of its rate, and needs no clock.
		if t.producer != nil && t.producer.cycles() && len(t.Inputs)+len(t.Outputs) > 0 {
			n.cyclers = append(n.cyclers, t.producer)
		}
	}
	return n
}

func (n *Network) meetStores() {
	for _, s := range n.stores {
		s.meetCap()
	}
}

// PrecisionWouldHold reports whether adding a Precision node could still what moves at a site. It holds no cap, and no Offline Rate.
func (e *Economy) PrecisionWouldHold(site bytecode.SiteID) bool {
	return e.Network.precision == nil && !slices.ContainsFunc(e.world, func(t *Thing) bool {
		switch t.kind.(type) {
		case *resource, *store, *Player:
			return t.Site == site
		}
		return false
	})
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
		if !st.foreseeRise() {
			net := st.flows()
			st.next.rate, st.next.gain = net.rate, net.gain
		}
		n.m.At = st.thing.Site
		if st.next.cap, st.next.capped = st.cap(); len(st.paying) > 0 && st.next.rate.Sign() < 0 {
			// How long its payments can be folded in depends on what it holds.
			n.m.Depend(&st.changed)
		}
	}
	for _, s := range n.stores {
		s.foresee()
	}
	if n.precision != nil {
		n.precision.foresee()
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
	if n.replan = false; n.precision != nil {
		n.precision.plan()
	}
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
	next.payments, next.folds = next.payments[:0], next.rate.Sign() >= 0 && st.store == nil
	for _, l := range st.paying {
		if p := l.producer; !l.full.IsZero() && !p.speed.IsZero() {
			checkCeiling(l.full.Mul(p.speed))
			next.payments = append(next.payments, payment{clock: p.clock, each: sixtieths(l.full)})
			next.folds = next.folds && l.full.Sign() > 0
		}
	}
	m.Work += int64(4 + len(st.paying))
	if st.tiered {
		st.workOutSlopes()
	}
	if next.equals(&st.course) && (len(next.feeds) == 0 || !st.course.outdated(st)) {
		return
	}
	m.Memos.ChangeCourse(m.Tick)
	wasMoving := st.moving()
	st.reanchor()
	was := st.course
	st.course, st.cachedAt = *next, -1
	// The stocks that this one feeds have yet to read its next slopes.
	st.course.feeds, st.course.slopes, next.payments = was.feeds[:0], was.slopes[:0], was.payments
	st.course.feeds, st.course.slopes = append(st.course.feeds, next.feeds...), append(st.course.slopes, next.slopes...)
	st.countPaid()
	st.findClearRun()
	if !wasMoving && st.moving() || st.store != nil && st.course.cap.Cmp(was.cap) != 0 {
		// What has read the stock took it to stand still, or its store's total to run straight.
		m.Memos.Touch(&st.changed)
	}
}
