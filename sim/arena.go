package sim

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/units"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

var defaultArenaSide = num.FromInt(1000)

// Arena fills in the last world's units.
func (s *Session) Arena(a *view.Arena) {
	*a = view.Arena{Limit: a.Limit, Ticks: s.ticks(), World: int64(s.last.handle()), Kinds: []view.UnitKind{}, Units: a.Units[:0]}
	if a.Units == nil {
		a.Units = []byte{}
	}
	if s.last == nil {
		return
	}
	script := &s.code.Scripts[s.last.script]
	a.Width, a.Height = s.positive(script.Width, defaultArenaSide).String(), s.positive(script.Height, defaultArenaSide).String()
	quotas := s.quotas(a.Limit)
	for i, t := range s.units.Tables {
		kind := s.kindOf(t)
		shown := view.UnitKind{Place: s.placeOf(kind.Site), Name: kind.Name, Shape: t.Shape, Color: t.Color, Size: s.positive(t.Size, one).String(), Count: t.Count()}
		var full num.Fixed
		if t.Health != bytecode.IDField {
			shown.Health = s.code.UnitFields[t.Health].Name
			full, _ = s.positive(t.FullHealth, t.Defaults[t.Column(t.Health)].Number()).Fixed() // one out of range draws no bar
		}
		a.Kinds, a.Total, a.Units = append(a.Kinds, shown), a.Total+t.Count(), appendUnits(a.Units, t, full, quotas[i])
	}
}

// positive is the value of an input that only a view reads, or a fallback if it has none above zero.
func (s *Session) positive(code bytecode.Code, fallback num.Number) num.Number {
	var value num.Number
	if s.try(func() { value = s.evaluateNumber(code) }) != nil || value.Sign() <= 0 {
		return fallback
	}
	return value
}

// quotas shares a limit evenly among the kinds, and passes on what the small ones leave.
func (s *Session) quotas(limit int) []int {
	if limit <= 0 {
		limit = units.MaxUnits
	}
	quotas := make([]int, len(s.units.Tables))
	bySize := slices.SortedStableFunc(slices.Values(s.units.Tables), func(a, b *units.Table) int { return cmp.Compare(a.Count(), b.Count()) })
	for i, t := range bySize {
		quotas[t.Ordinal] = min(t.Count(), limit/(len(bySize)-i))
		limit -= quotas[t.Ordinal]
	}
	return quotas
}

// appendUnits packs up to a quota of units. Which are left out depends on their ids, so a sample holds still.
func appendUnits(data []byte, t *units.Table, fullHealth num.Fixed, quota int) []byte {
	const golden = 0x9e3779b9
	owners, selected := t.Values(bytecode.OwnerColumn), t.Values(bytecode.SelectedColumn)
	xs, ys, healths := t.Values(bytecode.XColumn), t.Values(bytecode.YColumn), t.Values(t.Column(t.Health))
	share, end := uint64(quota)<<32/uint64(max(t.Count(), 1)), len(data)+quota*view.UnitSize
	data = slices.Grow(data, quota*view.UnitSize)
	position := func(f num.Fixed) uint32 {
		return uint32(min(max(f/(num.One/view.PositionScale), math.MinInt32), math.MaxInt32))
	}
	// Both sides of the ratio lose the same low bits, so that the product cannot overflow.
	drop := max(bits.Len64(uint64(fullHealth))-32, 0)
	for row, ref := range t.Values(bytecode.RefColumn) {
		id, health := uint32(units.ID(ref)), byte(math.MaxUint8)
		if uint64(id*golden) >= share || len(data) == end {
			continue
		}
		if fullHealth > 0 && healths[row] < fullHealth {
			health = byte(max(healths[row], 0) >> drop * math.MaxUint8 / (fullHealth >> drop))
		}
		data = binary.LittleEndian.AppendUint32(data, id)
		data = binary.LittleEndian.AppendUint32(data, position(xs[row]))
		data = binary.LittleEndian.AppendUint32(data, position(ys[row]))
		data = append(data, t.Ordinal, byte(owners[row]/num.One), health, byte(selected[row]/num.One))
	}
	return data
}

// Unit answers with one unit's fields.
func (s *Session) Unit(u *view.Unit) {
	*u = view.Unit{ID: u.ID, Fields: []view.Value{}}
	for _, table := range s.units.Tables {
		t, row := s.units.Find(s.units.Ref(table, u.ID))
		if t == nil || u.ID > s.units.Spawned {
			continue
		}
		u.Kind = s.kindOf(t).Name
		for _, field := range t.Fields {
			declared := s.code.UnitFields[field]
			v := fieldAt(t, t.Column(field), row, declared.Type)
			if field == bytecode.IDField {
				v.x = v.x.Floor()
			}
			u.Fields = append(u.Fields, view.Value{Name: declared.Name, Value: s.format(declared.Type, v)})
		}
	}
}
