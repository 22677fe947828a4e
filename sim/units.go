package sim

import (
	"fmt"

	"tickloom/graph/formula"
	"tickloom/sim/bytecode"
	"tickloom/sim/internal/units"
	"tickloom/sim/num"
)

// newUnits makes the store of a new world, in place of the last one's.
func (s *Session) newUnits(w *WorldData) {
	var layouts []*bytecode.Layout
	for _, id := range s.code.Scripts[w.script].Kinds {
		layouts = append(layouts, s.code.Things[id].Layout)
	}
	s.units = units.NewStore(w.serial, layouts)
	s.touch(&s.unitsChanged)
}

// kindOf is the definition of one of the last world's tables.
func (s *Session) kindOf(t *units.Table) *bytecode.Thing {
	return &s.code.Things[s.code.Scripts[s.last.script].Kinds[t.Ordinal]]
}

// population counts a kind's units.
func (s *Session) population(kind *thing) num.Number {
	return num.FromInt(int64(s.units.Tables[kind.Layout.Ordinal].Count()))
}

// nameUnit spells a ref to a unit for people.
func (s *Session) nameUnit(ref num.Fixed) string {
	if t, _ := s.units.Find(ref); t != nil {
		return fmt.Sprintf("%s #%d", s.kindOf(t).Name, units.ID(ref))
	}
	return "none"
}

// unitAt finds the unit in a ref register. For none and for one that has gone, it gives no table.
func (s *Session) unitAt(ref num.Fixed) (*units.Table, int) {
	if bytecode.IsThing(ref) {
		s.fail("%s is %s, not a unit", s.code.Things[ref].Name, s.code.Things[ref].Kind)
	}
	return s.units.Find(ref)
}

func (s *Session) columnOf(t *units.Table, field int32) int32 {
	column := t.Column(field)
	if column < 0 {
		s.fail("%s has no field %q", s.kindOf(t).Name, s.code.UnitFields[field].Name)
	}
	return column
}

func fieldAt(t *units.Table, column int32, row int, of bytecode.Type) value {
	if of == bytecode.Vec {
		return value{x: t.At(column, row), y: t.At(column+1, row)}
	}
	return value{x: t.At(column, row)}
}

// computeUnits does the instructions that read units, outside a loop or ahead of one.
func (s *Session) computeUnits(in *bytecode.Instr) {
	f := s.fixeds
	s.depend(&s.unitsChanged)
	switch in.Op {
	case bytecode.Living:
		f[in.A] = s.units.Living(f[in.B])
		return
	case bytecode.UnitRead:
		var v value
		if t, row := s.unitAt(f[in.B]); t != nil {
			v = fieldAt(t, s.columnOf(t, in.C), row, in.Type)
		}
		s.store(in.Type, in.A, &v)
		return
	}
	q := &s.code.Extras[in.C]
	r := q.Regs
	switch in.Op {
	case bytecode.Population:
		f[in.A] = num.Fixed(s.units.Population(q, f[r[0]])) * num.One
	case bytecode.Within:
		f[in.A] = num.Fixed(s.units.Within(q, f[r[0]], f[r[1]], f[r[2]], f[r[3]])) * num.One
	case bytecode.Nearest:
		f[in.A] = s.units.Nearest(q, f[r[0]], f[r[1]], f[r[2]], f[r[3]], f[r[4]])
	case bytecode.Toward:
		x, y, arrived, ok := units.Toward(f[r[0]], f[r[1]], f[r[2]], f[r[3]], f[r[4]])
		if !ok {
			s.failFixed(bytecode.Hypot, 0, 0)
		}
		f[in.A], f[in.A+1], f[in.B] = x, y, bytecode.Truth(arrived)
	}
	s.work += 20 + s.units.TakeWork()
}

// actOnUnits does the instructions that change units.
func (s *Session) actOnUnits(in *bytecode.Instr) {
	f := s.fixeds
	switch in.Op {
	case bytecode.EachUnit:
		s.eachUnit(in)
	case bytecode.Spawn:
		r, t := s.code.Extras[in.C].Regs, s.units.Tables[s.thingAt(num.Fixed(in.A)).Layout.Ordinal]
		ref, err := s.units.Spawn(t, s.checkSeat(f[r[0]], s.seats()), f[r[1]], f[r[2]])
		if err != nil {
			panic(failure{err})
		}
		if in.B >= 0 {
			s.keep(s.cx.flow, in.B, value{x: ref})
		}
		s.spend(in.Site)
	case bytecode.Despawn:
		if t, row := s.unitAt(f[in.A]); t != nil {
			s.units.Despawn(t, row)
		}
	default:
		if t, row := s.unitAt(f[in.A]); t != nil {
			s.writeField(in, t, row)
		}
	}
	s.touch(&s.unitsChanged)
}

func (s *Session) writeField(in *bytecode.Instr, t *units.Table, row int) {
	column, v := s.columnOf(t, in.C), s.load(in.Type, in.B)
	if in.Op == bytecode.UnitAdd {
		v = s.sum(in.Type, fieldAt(t, column, row, in.Type), v)
	}
	if s.units.Set(t, column, row, v.x); in.Type == bytecode.Vec {
		s.units.Set(t, column+1, row, v.y)
	}
}

// sum adds two numbers, fixed numbers or vectors.
func (s *Session) sum(t bytecode.Type, a, b value) value {
	if t == bytecode.Number {
		return value{number: a.number.Add(b.number)}
	}
	add := func(a, b num.Fixed) num.Fixed {
		sum, ok := a.Add(b)
		if !ok {
			s.failFixed(bytecode.Add, a, b)
		}
		return sum
	}
	return value{x: add(a.x, b.x), y: add(a.y, b.y)}
}

// coordinates reads a command's point or box.
func coordinates(texts []Text, key string, count int) ([]num.Fixed, error) {
	values := make([]num.Fixed, len(texts))
	sound := len(texts) == count
	for i := 0; i < len(texts) && sound; i++ {
		number, err := formula.ParseNumber(string(texts[i]))
		values[i], sound = number.Fixed()
		sound = sound && err == nil
	}
	if !sound {
		return nil, fmt.Errorf("%w: %s must be %d numbers, each between -2147483648 and 2147483648", ErrBadCommand, key, count)
	}
	return values, nil
}

func (s *Session) prepareSelect(c Command) (func(), error) {
	low, high := [2]num.Fixed{1, 1}, [2]num.Fixed{}
	if len(c.Box) > 0 {
		box, err := coordinates(c.Box, "box", 4)
		if err != nil {
			return nil, err
		}
		low, high = [2]num.Fixed{min(box[0], box[2]), min(box[1], box[3])}, [2]num.Fixed{max(box[0], box[2]), max(box[1], box[3])}
	}
	if s.binding == nil {
		return nil, errNoWorld
	}
	return func() {
		s.units.Select(max(c.Seat, 1), low, high, c.Add)
		s.touch(&s.unitsChanged)
	}, nil
}
