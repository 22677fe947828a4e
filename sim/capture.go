package sim

import (
	"cmp"
	"fmt"
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// savedTypes spells the types in snapshots.
var savedTypes = []string{
	bytecode.Invalid: "", bytecode.Number: "number", bytecode.Fixed: "fixed", bytecode.Bool: "bool",
	bytecode.Vec: "vec", bytecode.Ref: "ref", bytecode.Handle: "handle", bytecode.Text: "text",
}

func (s *Session) keyOf(site bytecode.SiteID) string { return s.code.Sites[site].Key }

func (s *Session) slotKey(slot int32) string {
	return s.keyOf(s.code.Slots[slot].Site) + "." + s.code.Slots[slot].Port
}

// spell writes a value for a snapshot: a fixed number as its bits, and a ref as its thing's key or its unit's bits.
func (s *Session) spell(t bytecode.Type, v value) string {
	switch {
	case t == bytecode.Number || t == bytecode.Text || t == bytecode.Invalid:
		return s.format(t, v)
	case t == bytecode.Vec:
		return fmt.Sprintf("%d %d", int64(v.x), int64(v.y))
	case t != bytecode.Ref:
		return fmt.Sprint(int64(v.x))
	case v.x == 0:
		return ""
	case bytecode.IsUnit(v.x):
		return fmt.Sprintf("#%d", int64(v.x))
	}
	return s.keyOf(s.code.Things[v.x].Site)
}

func (s *Session) saveValue(at string, r record) savedValue {
	return savedValue{at, savedTypes[r.kind], s.spell(r.kind, r.value)}
}

// byKey sorts a list whose order is the compiler's own.
func byKey(values []savedValue) []savedValue {
	slices.SortStableFunc(values, func(a, b savedValue) int { return cmp.Compare(a.At, b.At) })
	return values
}

func (s *Session) captureState(writeColumn func(values []num.Fixed) []byte) savedState {
	state := savedState{Host: s.properties.host != nil, Bound: s.binding != nil, Seats: s.seating.changes, Units: s.captureUnits(writeColumn)}
	if w := s.last; w != nil {
		state.World = &savedWorld{s.code.Scripts[w.script].Graph, w.serial, w.tick, w.disposed}
	}
	for _, id := range s.code.Parameters {
		t := &s.code.Things[id]
		state.Parameters = append(state.Parameters, s.saveValue(s.keyOf(t.Site), record{bytecode.Number, value{number: s.numbers[t.Reg]}}))
	}
	state.Things = make([]savedThing, 0, len(s.things))
	for _, t := range s.things {
		if t != nil && t.Kind != bytecode.Formula && t.Kind != bytecode.Income && t.Kind != bytecode.UnitKind {
			state.Things = append(state.Things, s.captureThing(t))
		}
	}
	for i := range s.slots {
		if s.slots[i].set {
			state.Outputs = append(state.Outputs, s.saveValue(s.slotKey(int32(i)), record{s.code.Slots[i].Type, s.slots[i].value}))
		}
	}
	for i, r := range s.records {
		if r.kind != bytecode.Invalid {
			state.Records = append(state.Records, s.saveValue(s.code.Records[i], r))
		}
	}
	for i, counter := range s.draws {
		if counter.count > 0 && counter.tick == s.ticks() {
			state.Draws = append(state.Draws, savedDraw{s.code.Draws[i], counter.count})
		}
	}
	slices.SortStableFunc(state.Draws, func(a, b savedDraw) int { return cmp.Compare(a.At, b.At) })
	state.Parameters, state.Outputs, state.Records = byKey(state.Parameters), byKey(state.Outputs), byKey(state.Records)
	s.captureEvents(&state)
	for _, f := range s.waitingFlows() {
		state.Flows = append(state.Flows, s.captureFlow(f))
	}
	return state
}

// startType is the type of a thing's starting value.
func (t *thing) startType() bytecode.Type {
	if t.stock != nil {
		return bytecode.Number
	}
	return t.Type
}

func (s *Session) captureThing(t *thing) savedThing {
	saved := savedThing{At: s.keyOf(t.Site), Value: s.spell(t.Type, t.value), Start: s.spell(t.startType(), t.start), Count: t.count}
	if t.reached {
		saved.Reached = &t.reachedAt
	}
	if t.Cycle != 0 {
		saved.Clock = &t.producer.clock
	}
	if st := t.stock; st != nil {
		saved.Stock = &savedStock{Anchor: st.anchor, Base: st.base, Earned: st.earned, Lifetime: st.lifetime, Rate: st.course.rate, Gain: st.course.gain}
		if st.course.capped {
			saved.Stock.Cap = &st.course.cap
		}
		for _, p := range st.course.payments {
			saved.Stock.Payments = append(saved.Stock.Payments, savedPayment{p.clock, p.each})
		}
	}
	return saved
}

func (s *Session) captureEvents(state *savedState) {
	for _, fs := range s.flowSessions(&[2]*FlowSession{}) {
		for i := range fs.whens {
			if fs.whens[i].was {
				state.Whens = append(state.Whens, s.keyOf(fs.whens[i].Site))
			}
		}
		for i := range fs.bots {
			b := &fs.bots[i]
			saved := savedBot{At: s.keyOf(b.Site), Stale: b.stale}
			for _, t := range b.open {
				saved.Open = append(saved.Open, s.keyOf(t.Site))
			}
			if t := b.order.item; t != nil {
				saved.Pick = s.keyOf(t.Site)
			}
			state.Bots = append(state.Bots, saved)
		}
	}
	for _, t := range inOrder(s.timers) {
		if t.flow == nil {
			state.Timers = append(state.Timers, savedTimer{s.keyOf(t.site), t.due})
		}
	}
}

func inOrder(timers timerHeap) []*timer {
	return slices.SortedStableFunc(slices.Values(timers), compareTimers)
}

// waitingFlows lists the flows that wait, each kind in the order in which it would go on.
func (s *Session) waitingFlows() []*flow {
	var flows []*flow
	for _, t := range slices.Concat(inOrder(s.timers), inOrder(s.delays)) {
		if t.flow != nil {
			flows = append(flows, t.flow)
		}
	}
	return slices.Concat(flows, s.waiters, s.savers, s.forwards)
}

func (s *Session) captureFlow(f *flow) savedFlow {
	saved := savedFlow{At: s.keyOf(f.site), Origin: s.keyOf(f.origin)}
	for _, l := range f.loops {
		saved.Loops = append(saved.Loops, savedLoop{s.keyOf(l.site), l.index, l.count})
	}
	for _, o := range f.outputs {
		saved.Outputs = append(saved.Outputs, s.saveValue(s.slotKey(o.slot), record{s.code.Slots[o.slot].Type, o.value}))
	}
	byKey(saved.Outputs)
	switch s.code.Sites[f.site].Waits {
	case bytecode.Wait:
		saved.Due = f.timer.due
	case bytecode.Buy:
		saved.Item, saved.Count, saved.Most = s.keyOf(f.order.item.Site), f.order.count, f.order.most
	case bytecode.FastForward:
		saved.Begun, saved.End = f.begun, f.end
	}
	return saved
}

func (s *Session) capturePace() savedPace {
	pace := savedPace{
		Seed: s.options.Seed, Status: s.status, Fault: s.fault, Started: s.started,
		Time: s.now, Ticks: s.ticksRun, Skip: s.skip, Spent: s.spent, Window: s.window,
	}
	if b := s.binding; b != nil {
		pace.Playspeed, pace.Debt = b.playspeed, b.debt
	}
	for _, t := range inOrder(s.delays) {
		pace.Delays = append(pace.Delays, t.due.Whole)
	}
	return pace
}

func (s *Session) captureJournal() savedJournal {
	saved := savedJournal{notes: s.journal.notes, Logged: s.journal.logged}
	for _, l := range s.journal.lines {
		saved.Lines = append(saved.Lines, savedLine{s.saveValue(s.keyOf(l.site), l.record), l.tick, s.code.Texts[l.text]})
	}
	return saved
}
