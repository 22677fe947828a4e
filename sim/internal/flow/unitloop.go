package flow

import (
	"context"
	"errors"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/economy"
	"tickloom/sim/internal/units"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
)

// A loopHost does for a For Each Unit all that is not about columns.
type loopHost struct {
	s    *Scheduler
	m    *vm.Machine
	herd *units.Herd
	// The rest is what the loop's writes have replaced, in case a later one faults.
	things  economy.Undo
	records []vm.Typed
}

// HandleUnitLoops has the scheduler run For Each Unit nodes, each with the kernel at its index.
func (s *Scheduler) HandleUnitLoops(ctx context.Context, herd *units.Herd, kernels []func() *units.Kernel) {
	h := &loopHost{s: s, m: s.m, herd: herd}
	s.Runner = units.NewRunner(ctx, h)
	s.m.Action(bytecode.EachUnit, func(in *bytecode.Instr) {
		h.run(kernels[in.A](), in.Site)
		herd.Touch()
	})
}

// run runs a loop. Each unit counts as a turn against the budget.
func (h *loopHost) run(kernel *units.Kernel, site bytecode.SiteID) {
	m, e := h.m, h.s.economy
	count := h.herd.Count(e.At(num.Fixed(kernel.Kind)).Layout)
	m.Spent += int64(count)
	m.Spend(site)
	h.things.Begin(e)
	h.records = h.records[:0]
	spent, fault := h.s.Runner.Run(kernel, h.herd.Store, units.Expense{Turns: vm.MaxSpent - m.Spent, Cost: vm.MaxCost - m.Cost})
	m.Spent, m.Cost = m.Spent+spent.Turns, m.Cost+spent.Cost
	m.Work += spent.Cost/vm.CostOfWork + h.herd.Store.TakeWork()
	if fault == nil {
		return
	}
	h.things.TakeBack()
	copy(h.s.Records, h.records)
	h.herd.Touch()
	m.LookUp()
	if m.At = site; fault.Unit == 0 {
		vm.Fail("%w", fault.Err)
	}
	if m.At = fault.Site; errors.Is(fault.Err, units.ErrOverspent) {
		fault.Err = errors.New("endless loop: more than 10,000,000 units, loop turns and writes in one tick; let the loop end sooner")
	}
	vm.Fail("%w (for %s)", fault.Err, h.herd.Name(fault.Unit))
}

// Registers gives the session's banks.
func (h *loopHost) Registers() ([]num.Fixed, []num.Number) { return h.m.Fixeds, h.m.Numbers }

// Afford says why the run may not have so many bytes more.
func (h *loopHost) Afford(bytes int64) error { return h.m.Memory.Afford(bytes) }

// Visit marks a site for the pulses of the editor.
func (h *loopHost) Visit(site bytecode.SiteID) { h.m.Visited[site] = true }

// Seed counts the whole loop as one draw at a place.
func (h *loopHost) Seed(place int32) uint64 { return h.m.Throw(place) }

// Do runs one instruction as a pull of its own.
func (h *loopHost) Do(in *bytecode.Instr) error {
	return h.m.Try(func() {
		if in.Op.Class() == bytecode.Acts {
			h.prepare(in)
		}
		h.m.Do(in)
	})
}

// prepare readies a write: it notes what that will replace, and finds the units that were unborn when it was made.
func (h *loopHost) prepare(in *bytecode.Instr) {
	e := h.s.economy
	if in.Type == bytecode.Ref {
		h.bear(in.B)
	}
	switch in.Op {
	case bytecode.UnitSet, bytecode.UnitAdd, bytecode.Despawn:
		h.bear(in.A)
	case bytecode.Store:
		h.things.Remember(e.Thing(bytecode.ThingID(in.A)))
	case bytecode.StoreAt, bytecode.Increase, bytecode.Change:
		h.things.Remember(e.At(h.m.Fixeds[in.A]))
	case bytecode.Record:
		if len(h.records) == 0 {
			h.records = append(h.records, h.s.Records...)
		}
	}
}

func (h *loopHost) bear(reg int32) {
	if ref := h.m.Fixeds[reg]; ref < 0 {
		h.m.Fixeds[reg] = h.m.Recall(int32(bytecode.Unborn(0) - ref)).X
	}
}
