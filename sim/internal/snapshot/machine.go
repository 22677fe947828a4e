package snapshot

import (
	"cmp"
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/vm"
)

// SaveMachine fills in what the machine holds: parameters, the nodes' outputs, draws and seats.
func (k Keys) SaveMachine(m *vm.Machine, state *State) {
	for _, id := range k.Code.Parameters {
		t := &k.Code.Things[id]
		state.Parameters = append(state.Parameters, k.Value(k.Site(t.Site), vm.Typed{Type: bytecode.Number, Value: m.Load(bytecode.Number, t.Reg)}))
	}
	for i := range m.Slots {
		if m.Slots[i].Set {
			state.Outputs = k.appendOutput(state.Outputs, vm.Output{Slot: int32(i), Value: m.Slots[i].Value})
		}
	}
	for i, counter := range m.Dice.Counts {
		if counter.Count > 0 && counter.Tick == m.Tick {
			state.Draws = append(state.Draws, Draw{k.Code.Draws[i], counter.Count})
		}
	}
	slices.SortStableFunc(state.Draws, func(a, b Draw) int { return cmp.Compare(a.At, b.At) })
	state.Parameters, state.Outputs, state.Seats = ByKey(state.Parameters), ByKey(state.Outputs), m.Seating.Changes
}

// RestoreMachine is the opposite of [Keys.SaveMachine]. The machine must be on the snapshot's tick.
func (x *Index) RestoreMachine(m *vm.Machine, state *State) {
	for _, p := range state.Parameters {
		t := &x.Code.Things[x.ThingAt(p.At)]
		Require(t.Kind == bytecode.Parameter, p.At)
		m.Numbers[t.Reg] = x.Parse(bytecode.Number, p.Value).Number
	}
	for _, kept := range state.Outputs {
		o := x.outputAt(kept)
		m.Slots[o.Slot] = vm.Slot{Value: o.Value, Set: true}
	}
	for _, draw := range state.Draws {
		m.Dice.Counts[IndexIn(x.Code.Draws, draw.At)] = vm.DrawCount{Tick: m.Tick, Count: draw.Count}
	}
	m.Seating.Changes = state.Seats
}

func (k Keys) appendOutput(list []Value, o vm.Output) []Value {
	slot := &k.Code.Slots[o.Slot]
	if slot.Unhashed && k.Hashing {
		return list
	}
	return append(list, k.Value(k.slot(o.Slot), vm.Typed{Type: slot.Type, Value: o.Value}))
}

func (x *Index) outputAt(saved Value) vm.Output {
	slot := Find(x.slots, saved.At)
	return vm.Output{Slot: slot, Value: x.Parse(x.Code.Slots[slot].Type, saved.Value)}
}

// SaveThread writes where a flow has got to, but not what it waits for.
func (k Keys) SaveThread(t *vm.Thread) Flow {
	saved := Flow{At: k.Site(t.Site), Origin: k.Site(t.Origin)}
	for _, l := range t.Loops {
		saved.Loops = append(saved.Loops, Loop{k.Site(l.Site), l.Index, l.Count})
	}
	for _, o := range t.Outputs {
		saved.Outputs = k.appendOutput(saved.Outputs, o)
	}
	ByKey(saved.Outputs)
	return saved
}

// RestoreThread is the opposite of [Keys.SaveThread].
func (x *Index) RestoreThread(saved *Flow) vm.Thread {
	t := vm.Thread{Origin: x.SiteAt(saved.Origin), Site: x.SiteAt(saved.At)}
	for _, l := range saved.Loops {
		site := x.SiteAt(l.At)
		Require(x.Code.Sites[site].Waits == bytecode.Open && l.Index >= 0, l.At)
		t.Loops = append(t.Loops, vm.Loop{Site: site, Index: l.Index, Count: l.Count})
	}
	for _, kept := range saved.Outputs {
		t.Outputs = append(t.Outputs, x.outputAt(kept))
	}
	return t
}
