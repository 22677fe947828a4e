package economy

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/carry"
	"tickloom/sim/internal/snapshot"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

// A layer is a reset that gives a lasting reward.
type layer struct {
	plain
	// count is how often it was taken.
	count num.Number
	// ordered is what restarts gives, once it has been asked for.
	ordered []bytecode.ThingID
}

func newLayer(p plain) kind { return &layer{plain: p} }

func (e *Economy) handleLayers() {
	e.m.Action(bytecode.Prestige, func(in *bytecode.Instr) { e.At(e.m.Fixeds[in.A]).Prestige() })
}

// Reward is what a prestige layer would give now.
func (t *Thing) Reward() num.Number { return bytecode.Greater(t.m.NumberIn(vm.Frame{}, t.Gain), zero) }

// Prestige reads a layer's gain, resets what it resets, and gives. Starting values are then read again, with the gift counted.
func (t *Thing) Prestige() {
	l, isLayer := t.kind.(*layer)
	if !isLayer {
		vm.Fail("%s is %s, not a prestige layer", t.Name, t.Kind)
	}
	e, gain := t.e, t.Reward()
	t.m.At = t.Site
	isReset := e.newMark()
	for _, id := range t.Resets {
		e.things[id].kind.reset()
		e.things[id].mark = isReset
	}
	l.count = l.count.Add(one)
	t.touch()
	for _, id := range t.Gives {
		if given := e.things[id]; given.mark != isReset {
			given.change(gain)
		}
	}
	outer := t.m.Frame
	t.m.Frame = vm.Frame{}
	for _, id := range l.restarts() {
		reset := e.things[id]
		if reset.start(); slices.Contains(t.Gives, id) {
			reset.stock.add(sixtieths(gain), zero, false)
		}
	}
	t.m.Frame, t.m.At = outer, t.Site
	for _, id := range t.Resets {
		if st := e.things[id].stock; st != nil {
			st.meetCap()
		} else if e.things[id].Kind == bytecode.Timer {
			e.Rewind(e.things[id].Site)
		}
	}
	e.Network.meetStores()
	e.SettleJobs()
	t.m.Work += int64(10 * len(t.Resets))
	t.e.note(t, "reset")
	t.tell(view.Prestiged, one)
}

// restarts lists what the layer resets, in an order in which their starting values can be worked out.
func (l *layer) restarts() []bytecode.ThingID {
	if l.ordered == nil {
		resets := slices.Sorted(slices.Values(l.Resets))
		for _, id := range l.m.Code.Scripts[l.Script].Init {
			if _, isReset := slices.BinarySearch(resets, id); isReset {
				l.ordered = append(l.ordered, id)
			}
		}
	}
	return l.ordered
}

func (l *layer) reset() {
	l.count = zero
	l.touch()
}

func (l *layer) read(field bytecode.Field) num.Number {
	switch field {
	case bytecode.Gain:
		// A gain has no memo of its own: only the comparison that reads it needs to stay the same over a skip.
		return l.m.Numbers[l.m.Pull(l.Gain).Reg]
	case bytecode.Count:
		l.m.Depend(&l.changed)
		return l.count
	}
	return l.plain.read(field)
}

func (l *layer) span(field bytecode.Field, through int64) (bytecode.Interval, bool) {
	if field != bytecode.Gain {
		return l.steady(field)
	}
	bounded := l.m.PullSpan(l.Gain, through)
	return l.m.Range(l.m.Code.Routines[l.Gain].Result.Reg), bounded
}

func (l *layer) save(saved *snapshot.Thing, _ snapshot.Keys) bool {
	saved.Count = l.count
	return true
}

func (l *layer) restore(saved *snapshot.Thing, _ *snapshot.Index) { l.count = saved.Count }

func (l *layer) carry(old kind, _ *carry.Match) bool {
	l.count = old.(*layer).count
	return true
}

func (l *layer) report(r *Report) { r.Values[l.qualified()+".count"] = l.count.String() }

func (l *layer) show(v *view.Run) {
	shown := view.Layer{Place: l.place(), Name: l.Name, Gives: l.e.things[l.Gives[0]].Name, Count: l.count.String()}
	_ = l.m.Try(func() { shown.Gain = l.Reward().String() })
	v.Layers = append(v.Layers, shown)
}
