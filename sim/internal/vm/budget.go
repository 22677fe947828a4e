package vm

import (
	"context"

	"tickloom/sim/bytecode"
)

const (
	// MaxSpent is the budget of one tick, or of 1/60 s without ticks.
	MaxSpent = 10_000_000
	// WorkSlice is a few milliseconds of work.
	WorkSlice = 300_000
)

// A Budget keeps any graph from hanging a run.
type Budget struct {
	// Spent counts loop turns, timer firings, signals and conditions that fired.
	// It is part of the run: it does not depend on what is cached.
	Spent int64
	// Work is about the number of instructions run. It only paces the caller.
	Work int64

	ctx      context.Context
	nextLook int64
}

// Spend counts one turn against the budget.
func (m *Machine) Spend(site bytecode.SiteID) {
	if m.Spent++; m.Spent > MaxSpent {
		m.overspent(site)
	}
	if m.Work += 4; m.Work > m.nextLook {
		m.LookUp()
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
		least := int64(MaxSpent / 10)
		for _, l := range t.Loops {
			if used := m.Spent - l.since; used >= least && l.Index > 1 && m.Code.Flow[m.Code.Sites[l.Site].Resume].Op != bytecode.Step {
				site, least = l.Site, max(least, used/2)
			}
		}
	}
	m.At = site
	Fail("endless loop: more than 10,000,000 loop turns, timers, signals and conditions in one tick; let the loop end, or put a Wait in it")
}
