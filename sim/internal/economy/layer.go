package economy

import (
	"tickloom/sim/bytecode"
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
}

func newLayer(p plain) kind { return &layer{plain: p} }

func (e *Economy) handleLayers() {
	e.m.Action(bytecode.Prestige, func(in *bytecode.Instr) { e.At(e.m.Fixeds[in.A]).Prestige() })
}

// Reward is what a prestige layer would give now.
func (t *Thing) Reward() num.Number { return bytecode.Greater(t.m.NumberIn(vm.Frame{}, t.Gain), zero) }

// Prestige reads a layer's gain, resets what it resets, and then gives.
func (t *Thing) Prestige() {
	l, isLayer := t.kind.(*layer)
	if !isLayer {
		vm.Fail("%s is %s, not a prestige layer", t.Name, t.Kind)
	}
	things, gain := t.e.things, t.Reward()
	t.m.At = t.Site
	for _, id := range t.Resets {
		things[id].kind.reset()
	}
	for _, id := range t.Resets {
		if st := things[id].stock; st != nil {
			st.meetCap()
		}
	}
	for _, id := range t.Gives {
		things[id].change(gain)
	}
	l.count = l.count.Add(one)
	t.touch()
	t.m.Work += int64(10 * len(t.Resets))
	t.e.note(t, "reset")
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

func (l *layer) report(r *Report) { r.Values[l.qualified()+".count"] = l.count.String() }

func (l *layer) show(v *view.Run) {
	shown := view.Layer{Place: l.place(), Name: l.Name, Gives: l.e.things[l.Gives[0]].Name, Count: l.count.String()}
	_ = l.m.Try(func() { shown.Gain = l.Reward().String() })
	v.Layers = append(v.Layers, shown)
}
