package economy

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/internal/carry"
	"tickloom/sim/internal/journal"
	"tickloom/sim/internal/snapshot"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

// A variable holds a value of any one type, which only flows change.
type variable struct {
	plain
	value, start vm.Value
}

func newVariable(p plain) kind { return &variable{plain: p} }

func (e *Economy) handleVariables() {
	m := e.m
	m.Steady(bytecode.Load, func(in *bytecode.Instr) { e.things[in.B].variable().load(in) })
	m.Steady(bytecode.LoadAt, func(in *bytecode.Instr) { e.At(m.Fixeds[in.B]).variable().load(in) })
	m.Action(bytecode.Store, func(in *bytecode.Instr) { e.things[in.A].variable().set(m.Load(in.Type, in.B)) })
	m.Action(bytecode.StoreAt, func(in *bytecode.Instr) { e.At(m.Fixeds[in.A]).variable().set(m.Load(in.Type, in.B)) })
	m.Action(bytecode.Increase, func(in *bytecode.Instr) {
		v := e.At(m.Fixeds[in.A]).variable()
		v.set(vm.Sum(in.Type, v.value, m.Load(in.Type, in.B)))
	})
}

// variable is the thing's state. The compiler lets no other kind be loaded or stored.
func (t *Thing) variable() *variable { return t.kind.(*variable) }

func (v *variable) load(in *bytecode.Instr) {
	v.m.Depend(&v.changed)
	v.m.Store(in.Type, in.A, &v.value)
}

func (v *variable) set(value vm.Value) {
	v.value = value
	v.touch()
}

func (v *variable) begin(start vm.Value) {
	v.start = start
	v.reset()
}

func (v *variable) reset() { v.set(v.start) }

func (v *variable) span(field bytecode.Field, _ int64) (bytecode.Interval, bool) {
	return v.steady(field)
}

func (v *variable) save(saved *snapshot.Thing, keys snapshot.Keys) bool {
	saved.Value, saved.Start = keys.Spell(v.Type, v.value), keys.Spell(v.Type, v.start)
	return true
}

func (v *variable) restore(saved *snapshot.Thing, x *snapshot.Index) {
	v.value, v.start = x.Parse(v.Type, saved.Value), x.Parse(v.Type, saved.Start)
}

func (v *variable) carry(old kind, match *carry.Match) bool {
	from := old.(*variable)
	value, kept := match.Value(from.Type, from.value)
	start, startKept := match.Value(from.Type, from.start)
	if from.Type != v.Type || !kept {
		match.Say("%s can no longer hold its value, so it starts over.", v.Name)
		return false
	}
	if v.value, v.start = value, start; !startKept {
		v.start = value
	}
	keys := snapshot.Keys{Code: match.New}
	if start, settled := v.newStart(); settled && keys.Spell(v.Type, start) != keys.Spell(v.Type, v.start) {
		v.start = start
		v.sayNewStart(match)
	}
	return true
}

func (v *variable) probe() string { return v.e.Format(vm.Typed{Type: v.Type, Value: v.value}) }

func (v *variable) report(r *Report) { r.Values[v.qualified()] = v.probe() }

func (v *variable) show(run *view.Run) {
	shown := view.Value{Place: v.place(), Name: v.Name, Value: v.probe()}
	if run.Variables = append(run.Variables, shown); v.Look != (bytecode.Look{}) {
		run.Stats = append(run.Stats, view.Stat{Value: shown, Look: view.Look(v.Look)})
	}
}

func (v *variable) series() (journal.Series, bool) {
	read := func() num.Number {
		if v.Type == bytecode.Fixed {
			return v.value.X.Number()
		}
		return v.value.Number
	}
	return journal.Series{Group: journal.Variables, Name: v.qualified(), Read: read}, v.Type == bytecode.Number || v.Type == bytecode.Fixed
}
