package units

import (
	"fmt"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/memo"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
)

// A Herd is the last world's units as a session's machine sees them, outside a loop or ahead of one.
type Herd struct {
	Store *Store

	m     *vm.Machine
	kinds []bytecode.ThingID
	// changed stirs what has read any unit.
	changed memo.Source
}

// NewHerd makes a herd with no world, and has it do the machine's operations on units.
func NewHerd(m *vm.Machine) *Herd {
	h := &Herd{Store: &Store{}, m: m}
	f := m.Fixeds
	m.Steady(bytecode.Living, func(in *bytecode.Instr) {
		m.Depend(&h.changed)
		f[in.A] = h.Store.Living(f[in.B])
	})
	m.Steady(bytecode.UnitRead, h.read)
	h.query(bytecode.Population, func(in *bytecode.Instr, q *bytecode.Extra, r []int32) {
		f[in.A] = num.Fixed(h.Store.Population(q, f[r[0]])) * num.One
	})
	h.query(bytecode.Within, func(in *bytecode.Instr, q *bytecode.Extra, r []int32) {
		f[in.A] = num.Fixed(h.Store.Within(q, f[r[0]], f[r[1]], f[r[2]], f[r[3]], &m.Work)) * num.One
	})
	h.query(bytecode.Nearest, func(in *bytecode.Instr, q *bytecode.Extra, r []int32) {
		f[in.A] = h.Store.Nearest(q, f[r[0]], f[r[1]], f[r[2]], f[r[3]], f[r[4]], &m.Work)
	})
	h.query(bytecode.Toward, func(in *bytecode.Instr, _ *bytecode.Extra, r []int32) {
		x, y, arrived, ok := Toward(f[r[0]], f[r[1]], f[r[2]], f[r[3]], f[r[4]])
		if !ok {
			vm.FailFixed(bytecode.Hypot, 0, 0)
		}
		f[in.A], f[in.A+1], f[in.B] = x, y, bytecode.Truth(arrived)
	})
	m.Action(bytecode.UnitSet, h.write)
	m.Action(bytecode.UnitAdd, h.write)
	m.Action(bytecode.Despawn, func(in *bytecode.Instr) {
		if t, row := h.unitAt(f[in.A]); t != nil {
			h.Store.Despawn(t, row)
		}
		h.Touch()
	})
	return h
}

// query handles an operation whose operands are in an extra.
func (h *Herd) query(op bytecode.Op, answer func(in *bytecode.Instr, q *bytecode.Extra, regs []int32)) {
	h.m.Steady(op, func(in *bytecode.Instr) {
		h.m.Depend(&h.changed)
		q := &h.m.Code.Extras[in.C]
		answer(in, q, q.Regs)
		h.m.Work += 20 + h.Store.TakeWork()
	})
}

// Begin empties the herd for the machine's new world, which is of a script.
func (h *Herd) Begin(script int32) {
	h.kinds = h.m.Code.Scripts[script].Kinds
	var layouts []*bytecode.Layout
	for _, id := range h.kinds {
		layouts = append(layouts, h.m.Code.Things[id].Layout)
	}
	h.Store = NewStore(h.m.World, layouts)
	h.m.Memory.Units = &h.Store.bytes
	h.Touch()
}

// Touch drops what has read any unit.
func (h *Herd) Touch() { h.m.Memos.Touch(&h.changed) }

func (h *Herd) kindOf(t *Table) *bytecode.Thing { return &h.m.Code.Things[h.kinds[t.Ordinal]] }

// Count is how many units of a kind there are.
func (h *Herd) Count(kind *bytecode.Layout) int {
	h.m.Depend(&h.changed)
	return h.Store.Tables[kind.Ordinal].Count()
}

// Name spells a ref to a unit for people.
func (h *Herd) Name(ref num.Fixed) string {
	if t, _ := h.Store.Find(ref); t != nil {
		return fmt.Sprintf("%s #%d", h.kindOf(t).Name, ID(ref))
	}
	return "none"
}

// unitAt finds the unit in a ref register. For none and for one that has gone, it gives no table.
func (h *Herd) unitAt(ref num.Fixed) (*Table, int) {
	if bytecode.IsThing(ref) {
		vm.Fail("%s is %s, not a unit", h.m.Code.Things[ref].Name, h.m.Code.Things[ref].Kind)
	}
	return h.Store.Find(ref)
}

func (h *Herd) columnOf(t *Table, field int32) int32 {
	column := t.Column(field)
	if column < 0 {
		vm.Fail("%s has no field %q", h.kindOf(t).Name, h.m.Code.UnitFields[field].Name)
	}
	return column
}

func fieldAt(t *Table, column int32, row int, of bytecode.Type) vm.Value {
	if of == bytecode.Vec {
		return vm.Value{X: t.At(column, row), Y: t.At(column+1, row)}
	}
	return vm.Value{X: t.At(column, row)}
}

func (h *Herd) read(in *bytecode.Instr) {
	h.m.Depend(&h.changed)
	var v vm.Value
	if t, row := h.unitAt(h.m.Fixeds[in.B]); t != nil {
		v = fieldAt(t, h.columnOf(t, in.C), row, in.Type)
	}
	h.m.Store(in.Type, in.A, &v)
}

func (h *Herd) write(in *bytecode.Instr) {
	if t, row := h.unitAt(h.m.Fixeds[in.A]); t != nil {
		column, v := h.columnOf(t, in.C), h.m.Load(in.Type, in.B)
		if in.Op == bytecode.UnitAdd {
			v = vm.Sum(in.Type, fieldAt(t, column, row, in.Type), v)
		}
		if h.Store.Set(t, column, row, v.X); in.Type == bytecode.Vec {
			h.Store.Set(t, column+1, row, v.Y)
		}
	}
	h.Touch()
}

// Spawn does a Spawn instruction, for a kind of the last world's.
func (h *Herd) Spawn(kind *bytecode.Layout, in *bytecode.Instr) {
	m := h.m
	f, r := m.Fixeds, m.Code.Extras[in.C].Regs
	m.Memory.Reserve(bytesOf(kind))
	m.Work += int64(len(kind.Defaults))
	ref, err := h.Store.Spawn(h.Store.Tables[kind.Ordinal], vm.CheckSeat(f[r[0]], m.Seating.Seats), f[r[1]], f[r[2]])
	if err != nil {
		vm.Fail("%w", err)
	}
	if in.B >= 0 {
		m.Keep(in.B, vm.Value{X: ref})
	}
	m.Spend(in.Site)
	h.Touch()
}
