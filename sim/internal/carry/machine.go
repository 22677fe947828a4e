package carry

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
)

// PairKinds notes where the unit kinds of an old script now stand. It comes before any ref is carried.
func (m *Match) PairKinds(script int32) {
	for _, id := range m.Old.Scripts[script].Kinds {
		if to := m.things[id]; to != bytecode.None {
			m.kinds[m.Old.Things[id].Layout.Ordinal] = m.New.Things[to].Layout.Ordinal
		}
	}
}

// Ref is what an old ref holds now, which is nothing if its thing or its kind of unit is gone.
func (m *Match) Ref(ref num.Fixed) num.Fixed {
	if !bytecode.IsUnit(ref) {
		return num.Fixed(m.things[ref])
	}
	if ordinal, kept := m.kinds[uint8(ref)]; kept {
		return ref&^(bytecode.MaxKinds-1) | num.Fixed(ordinal)
	}
	return 0
}

// Value is an old value in the new program. A text that the project no longer has cannot be kept.
func (m *Match) Value(t bytecode.Type, v vm.Value) (now vm.Value, kept bool) {
	switch t {
	case bytecode.Ref:
		v.X = m.Ref(v.X)
	case bytecode.Text:
		v.X = num.Fixed(slices.Index(m.New.Texts, m.Old.Texts[v.X]))
		return v, v.X >= 0
	}
	return v, true
}

func (m *Match) output(o vm.Output) (now vm.Output, kept bool) {
	was := &m.Old.Slots[o.Slot]
	site, found := m.Site(was.Site)
	if now.Slot, kept = m.slots[port{site, was.Port}]; !found || !kept || m.New.Slots[now.Slot].Type != was.Type {
		return now, false
	}
	now.Value, kept = m.Value(was.Type, o.Value)
	return now, kept
}

// Machine carries the nodes' outputs, this tick's draws and the seats.
func (m *Match) Machine(old, to *vm.Machine) {
	for i := range old.Slots {
		if !old.Slots[i].Set {
			continue
		}
		if o, kept := m.output(vm.Output{Slot: int32(i), Value: old.Slots[i].Value}); kept {
			to.Slots[o.Slot].Value, to.Slots[o.Slot].Set = o.Value, true
		}
	}
	for i, counter := range old.Dice.Counts {
		if counter.Count == 0 || counter.Tick != old.Tick {
			continue
		}
		if place := slices.Index(m.New.Draws, m.Old.Draws[i]); place >= 0 {
			to.Dice.Counts[place] = counter
		}
	}
	to.Seating.Changes = old.Seating.Changes
}

// Thread is an old thread that waits, if its node is still there. It is no longer inside a loop that is gone.
func (m *Match) Thread(old *vm.Thread) (t vm.Thread, kept bool) {
	if t.Site, kept = m.Site(old.Site); !kept {
		return t, false
	}
	t.Origin = t.Site
	if origin, found := m.Site(old.Origin); found {
		t.Origin = origin
	}
	for _, l := range old.Loops {
		if site, found := m.Site(l.Site); found {
			t.Loops = append(t.Loops, vm.Loop{Site: site, Index: l.Index, Count: l.Count})
		}
	}
	for _, o := range old.Outputs {
		if now, kept := m.output(o); kept {
			t.Outputs = append(t.Outputs, now)
		}
	}
	return t, true
}
