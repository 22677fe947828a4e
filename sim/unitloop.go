package sim

import (
	"errors"
	"fmt"
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/units"
	"tickloom/sim/num"
)

// A loopHost does for a For Each Unit all that is not about columns.
type loopHost struct {
	s      *Session
	runner *units.Runner
	// code is one instruction and its End.
	code [2]bytecode.Instr
	// The rest is what the loop's writes have replaced, in case a later one faults.
	things  []formerThing
	records []record
	mark    uint64
}

type formerThing struct {
	*thing
	value                  value
	anchor                 int64
	base, earned, lifetime num.Number
}

func newLoopHost(s *Session) *loopHost {
	h := &loopHost{s: s}
	h.runner = units.NewRunner(s.ctx, h)
	return h
}

// eachUnit does a For Each Unit node. Each unit counts as a turn against the budget.
func (s *Session) eachUnit(in *bytecode.Instr) {
	kernel, h := s.program.kernels[in.A](), s.loops
	count := s.units.Tables[s.thingAt(num.Fixed(kernel.Kind)).Layout.Ordinal].Count()
	s.spent += int64(count)
	s.spend(in.Site)
	s.marks++
	h.things, h.records, h.mark = h.things[:0], h.records[:0], s.marks
	spent, fault := h.runner.Run(kernel, s.units, maxSpent-s.spent)
	s.spent, s.work = s.spent+spent, s.work+kernel.Work(count)+8*spent+s.units.TakeWork()
	if fault == nil {
		return
	}
	h.takeBack()
	s.lookUp()
	if s.at = fault.Site; errors.Is(fault.Err, units.ErrOverspent) {
		fault.Err = errors.New("endless loop: more than 10,000,000 units, loop turns and writes in one tick; let the loop end sooner")
	}
	panic(failure{fmt.Errorf("%w (for %s)", fault.Err, s.nameUnit(fault.Unit))})
}

// Registers gives the session's banks.
func (h *loopHost) Registers() ([]num.Fixed, []num.Number) { return h.s.fixeds, h.s.numbers }

// Visit marks a site for the pulses of the editor.
func (h *loopHost) Visit(site bytecode.SiteID) { h.s.visited[site] = true }

// Seed counts the whole loop as one draw at a place.
func (h *loopHost) Seed(place int32) uint64 { return h.s.nextHash(place) }

// Do runs one instruction as a pull of its own.
func (h *loopHost) Do(in *bytecode.Instr) error {
	s := h.s
	return s.try(func() {
		s.pulls++
		s.cx.pull, h.code[0] = s.pulls, *in
		if in.Op > bytecode.Enter {
			h.prepare(in)
		}
		s.exec(h.code[:], 0)
	})
}

// prepare readies a write: it notes what that will replace, and finds the units that were unborn when it was made.
func (h *loopHost) prepare(in *bytecode.Instr) {
	s := h.s
	if in.Type == bytecode.Ref {
		h.bear(in.B)
	}
	switch in.Op {
	case bytecode.UnitSet, bytecode.UnitAdd, bytecode.Despawn:
		h.bear(in.A)
	case bytecode.Store:
		h.remember(s.things[in.A])
	case bytecode.StoreAt, bytecode.Increase, bytecode.Change:
		h.remember(s.thingAt(s.fixeds[in.A]))
	case bytecode.Record:
		if len(h.records) == 0 {
			h.records = append(h.records, s.records...)
		}
	}
}

func (h *loopHost) bear(reg int32) {
	if ref := h.s.fixeds[reg]; ref < 0 {
		h.s.fixeds[reg] = h.s.recall(int32(bytecode.Unborn(0) - ref)).x
	}
}

func (h *loopHost) remember(t *thing) {
	if t.mark == h.mark {
		return
	}
	former := formerThing{thing: t, value: t.value}
	if st := t.stock; st != nil {
		former.anchor, former.base, former.earned, former.lifetime = st.anchor, st.base, st.earned, st.lifetime
	}
	t.mark, h.things = h.mark, append(h.things, former)
}

// takeBack undoes the writes of a loop that has faulted.
func (h *loopHost) takeBack() {
	for _, former := range slices.Backward(h.things) {
		former.thing.value = former.value
		h.s.touch(&former.changed)
		if st := former.stock; st != nil {
			st.anchor, st.base, st.earned, st.lifetime, st.cachedAt = former.anchor, former.base, former.earned, former.lifetime, -1
			st.countPaid()
			h.s.touch(&st.changed)
		}
	}
	copy(h.s.records, h.records)
	h.s.touch(&h.s.unitsChanged)
}
