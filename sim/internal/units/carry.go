package units

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/carry"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
)

// Carry fills an empty herd with the units of one from before an edit. A field that is new, or of another type, has its default.
func (h *Herd) Carry(old *Herd, match *carry.Match) {
	h.Store.Spawned = old.Store.Spawned
	for _, t := range h.Store.Tables {
		before := match.Before(h.kinds[t.Ordinal])
		if before == bytecode.None {
			continue
		}
		from := old.Store.Tables[match.Old.Things[before].Layout.Ordinal]
		h.m.Memory.Reserve(int64(from.Count()) * bytesOf(t.Layout))
		columns := make([][]num.Fixed, len(t.Defaults))
		for i, value := range t.Defaults {
			columns[i] = slices.Repeat([]num.Fixed{value}, from.Count())
		}
		for _, field := range t.Fields {
			was := formerField(match, from.Layout, t.Layout, field)
			if was < 0 {
				continue
			}
			declared, column := match.New.UnitFields[field], t.Column(field)
			if match.Old.UnitFields[was].Type != declared.Type {
				match.Say("The units' field %s has another type, so it starts over.", declared.Name)
				continue
			}
			copy(columns[column], from.Values(from.Column(was)))
			if declared.Type == bytecode.Vec {
				copy(columns[column+1], from.Values(from.Column(was)+1))
			} else if declared.Type == bytecode.Ref || column == bytecode.RefColumn {
				for row, ref := range columns[column] {
					columns[column][row] = match.Ref(ref)
				}
			}
		}
		for row, owner := range columns[bytecode.OwnerColumn] {
			if !bytecode.IsSeat(owner, 0, h.m.Seating.Seats) {
				columns[bytecode.OwnerColumn][row] = 0
				match.Say("Seat %d is gone, so its units are now nobody's.", whole(owner))
			}
		}
		if err := h.Store.Fill(t, columns, h.m.Seating.Seats); err != nil {
			vm.Fail("%w", err)
		}
	}
}

// formerField is the old field that a kind's field was, or -1.
func formerField(match *carry.Match, old, edited *bytecode.Layout, field int32) int32 {
	names := func(p *bytecode.Program, l *bytecode.Layout) (list []string) {
		for _, f := range l.Fields {
			list = append(list, p.UnitFields[f].Name)
		}
		return list
	}
	place := carry.Rows(names(match.Old, old), names(match.New, edited))[slices.Index(edited.Fields, field)]
	if place < 0 {
		return -1
	}
	return old.Fields[place]
}
