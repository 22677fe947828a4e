package units

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

var defaultArenaSide = num.FromInt(1000)

// Show adds the units, and the size of their script's arena, to an arena that has none.
func (h *Herd) Show(a *view.Arena, script *bytecode.Script) {
	a.Width, a.Height = h.positive(script.Width, defaultArenaSide).String(), h.positive(script.Height, defaultArenaSide).String()
	quotas := h.quotas(a.Limit)
	for i, t := range h.Store.Tables {
		kind := h.kindOf(t)
		shown := view.UnitKind{
			Place: h.m.Place(kind.Site), Name: kind.Name, Shape: t.Shape, Color: t.Color,
			Size: h.positive(t.Size, num.FromInt(1)).String(), Count: t.Count(),
		}
		var full num.Fixed
		if t.Health != bytecode.IDField {
			shown.Health = h.m.Code.UnitFields[t.Health].Name
			full, _ = h.positive(t.FullHealth, t.Defaults[t.Column(t.Health)].Number()).Fixed() // one out of range draws no bar
		}
		a.Kinds, a.Total, a.Units = append(a.Kinds, shown), a.Total+t.Count(), appendUnits(a.Units, t, full, quotas[i])
	}
}

// positive is the value of an input that only a view reads, or a fallback if it has none above zero.
func (h *Herd) positive(code bytecode.Code, fallback num.Number) num.Number {
	var value num.Number
	if h.m.Try(func() { value = h.m.Number(code) }) != nil || value.Sign() <= 0 {
		return fallback
	}
	return value
}

// quotas shares a limit evenly among the kinds, and passes on what the small ones leave.
func (h *Herd) quotas(limit int) []int {
	if limit <= 0 {
		limit = MaxUnits
	}
	quotas := make([]int, len(h.Store.Tables))
	bySize := slices.SortedStableFunc(slices.Values(h.Store.Tables), func(a, b *Table) int { return cmp.Compare(a.Count(), b.Count()) })
	for i, t := range bySize {
		quotas[t.Ordinal] = min(t.Count(), limit/(len(bySize)-i))
		limit -= quotas[t.Ordinal]
	}
	return quotas
}

// appendUnits packs up to a quota of units. Which are left out depends on their ids, so a sample holds still.
func appendUnits(data []byte, t *Table, fullHealth num.Fixed, quota int) []byte {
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
		id, health := uint32(ID(ref)), byte(math.MaxUint8)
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

// ShowUnit adds the kind and the fields of the unit with an id, if there is one.
func (h *Herd) ShowUnit(u *view.Unit, format func(vm.Typed) string) {
	for _, table := range h.Store.Tables {
		t, row := h.Store.Find(h.Store.Ref(table, u.ID))
		if t == nil || u.ID > h.Store.Spawned {
			continue
		}
		u.Kind = h.kindOf(t).Name
		for _, field := range t.Fields {
			declared := h.m.Code.UnitFields[field]
			v := fieldAt(t, t.Column(field), row, declared.Type)
			if field == bytecode.IDField {
				v.X = v.X.Floor()
			}
			u.Fields = append(u.Fields, view.Value{Name: declared.Name, Value: format(vm.Typed{Type: declared.Type, Value: v})})
		}
	}
}
