package vm

import (
	"context"
	"math/bits"

	"tickloom/sim/bytecode"
)

// The budgets of one tick, or of 1/60 s without ticks.
const (
	MaxSpent = 10_000_000
	// MaxCost is about three seconds.
	MaxCost = 3_000_000_000
	// MaxWork is about as long, and more than flows can come to within the other two.
	MaxWork = 250_000_000
)

const (
	// WorkSlice is a few milliseconds of work.
	WorkSlice = 300_000
	// CostOfWork is the cost that counts as one of Work.
	CostOfWork = 16
)

// TooCostly is the message of a tick that has used up its computing.
const TooCostly = "endless loop, or too much computing: one tick may take about 3 seconds; let the loop end sooner, or put a Wait in it"

// A Budget keeps any graph from hanging a run.
type Budget struct {
	// Spent counts loop turns, timer firings, signals and conditions that fired, and Cost what the
	// instructions of flows have cost. Both are part of the run: they do not depend on what is cached.
	Spent, Cost int64
	// Work is about the number of instructions run, for cached values too. It paces the caller,
	// and ends a tick whose time goes into prices, rates or conditions.
	Work int64

	ctx      context.Context
	nextLook int64
	// begun is Work as the budget began, and lastTurn the Spent past which the run fails.
	begun, lastTurn int64
}

// Renew begins a new budget, of which some may have been used.
func (b *Budget) Renew(spent, cost int64) {
	b.Spent, b.Cost, b.begun, b.lastTurn = spent, cost, b.Work, MaxSpent
}

// Overlook keeps some work out of the budget, such as what went into showing the run.
func (b *Budget) Overlook(work int64) { b.begun += work }

// Costs are those of a program's nodes and routines, which all its runs can share.
type Costs struct {
	// nodes is indexed by the address of an Enter.
	nodes, routines []int64
}

// CostsOf adds up the costs of a program's instructions.
func CostsOf(code *bytecode.Program) Costs {
	sum := func(instrs []bytecode.Instr) (cost int64) {
		for i := range instrs {
			cost += instrs[i].Cost()
		}
		return cost
	}
	costs := Costs{make([]int64, len(code.Flow)), make([]int64, len(code.Routines))}
	for pc, in := range code.Flow {
		if in.Op == bytecode.Enter {
			costs.nodes[pc] = sum(code.Flow[pc : pc+int(in.B)])
		}
	}
	for i := range code.Routines {
		costs.routines[i] = sum(code.Routines[i].Code)
	}
	return costs
}

// charge counts a cost as work and, if it is a flow's own, against the budget.
func (b *Budget) charge(cost int64, inFlow bool) {
	if b.Work += int64(uint64(cost) / CostOfWork); inFlow {
		b.Cost += cost
	}
}

// Spend counts one turn against the budget.
func (m *Machine) Spend(site bytecode.SiteID) {
	if m.Spent == 0 {
		m.noteFirst(site)
	}
	if m.Spent++; m.Spent > m.lastTurn {
		m.overspent(site)
	}
	if m.Work += 4; m.Work > m.nextLook {
		m.look(site)
	}
}

// busy is the run of ticks on most of which something has fired. A gap of more than one tick shortens it.
type busy struct {
	site         bytecode.SiteID
	tick, streak int64
}

func (m *Machine) noteFirst(site bytecode.SiteID) {
	const longest = 120
	switch b := &m.busy; {
	case m.Tick < b.tick:
		*b = busy{site, m.Tick, 0}
	case m.Tick > b.tick+2:
		*b = busy{site, m.Tick, max(b.streak-(m.Tick-b.tick-2), 0)}
	case m.Tick > b.tick:
		*b = busy{site, m.Tick, min(b.streak+1, longest)}
	}
}

// Busiest gives the node that last fired first on a tick, and on how many ticks in a near row something has.
func (m *Machine) Busiest() (site bytecode.SiteID, streak int64) {
	if m.Tick > m.busy.tick+2 {
		return 0, 0
	}
	return m.busy.site, m.busy.streak
}

// look ends the run if it has been cancelled, or has computed for too long.
func (m *Machine) look(site bytecode.SiteID) {
	m.LookUp()
	switch work := m.Work - m.begun; {
	case m.Cost > MaxCost, work > MaxWork+MaxWork/2:
		m.overspent(site)
	case work > MaxWork:
		// What was cached as the tick began moves this moment a little. Going on
		// to a round number of turns has a replay fail in the same state even so.
		m.lastTurn = min(m.lastTurn, m.Spent|(1<<max(bits.Len64(uint64(m.Spent))-3, 0)-1))
	}
}

// LookUp ends the run if its context has ended.
func (b *Budget) LookUp() {
	b.nextLook = b.Work + WorkSlice/4
	if b.ctx.Err() != nil {
		panic(Cancelled{})
	}
}

// overspent blames the innermost loop that accounts for most of what its flow
// has spent or, if no loop has run long, the event that keeps beginning the flow.
func (m *Machine) overspent(site bytecode.SiteID) {
	if t := m.Frame.Thread; t != nil {
		if m.Code.Sites[site].Waits == bytecode.Open {
			site = t.Origin
		}
		least := min(m.Spent, MaxSpent) / 10
		for _, l := range t.Loops {
			if used := m.Spent - l.since; used >= least && l.Index > 1 && m.Code.Flow[m.Code.Sites[l.Site].Resume].Op != bytecode.Step {
				site, least = l.Site, max(least, used/2)
			}
		}
	}
	if m.At = site; m.Spent <= MaxSpent {
		Fail(TooCostly)
	}
	Fail("endless loop: more than 10,000,000 loop turns, timers, signals and conditions in one tick; let the loop end, or put a Wait in it")
}
