package units

import (
	"math"
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/snapshot"
	"tickloom/sim/num"
)

// refColumns lists the columns of a table's own ref fields.
func (h *Herd) refColumns(t *Table) (list []int32) {
	for _, field := range t.Fields {
		if h.m.Code.UnitFields[field].Type == bytecode.Ref {
			list = append(list, t.Column(field))
		}
	}
	return list
}

// Save writes each column: with [Pack] in full, or with [Digest] for a hash.
func (h *Herd) Save(keys snapshot.Keys, write func(values []num.Fixed) []byte) *snapshot.Units {
	if len(h.Store.Tables) == 0 {
		return nil
	}
	saved, places := &snapshot.Units{Spawned: h.Store.Spawned}, map[num.Fixed]num.Fixed{}
	for _, t := range h.Store.Tables {
		kind, refs := snapshot.UnitKind{At: keys.Site(h.kindOf(t).Site)}, h.refColumns(t)
		for column := range int32(len(t.Defaults)) {
			values := t.Values(column)
			if slices.Contains(refs, column) && slices.ContainsFunc(values, bytecode.IsThing) {
				values = slices.Clone(values)
				for row, ref := range values {
					if bytecode.IsThing(ref) && places[ref] == 0 {
						saved.Things = append(saved.Things, keys.Site(keys.Code.Things[ref].Site))
						places[ref] = num.Fixed(len(saved.Things))
					}
					if bytecode.IsThing(ref) {
						values[row] = places[ref]
					}
				}
			}
			kind.Columns = append(kind.Columns, write(values))
		}
		saved.Kinds = append(saved.Kinds, kind)
	}
	return saved
}

// Restore fills an empty herd of the snapshot's world.
func (h *Herd) Restore(saved *snapshot.Units, x *snapshot.Index) {
	tables := h.Store.Tables
	if saved == nil {
		snapshot.Require(len(tables) == 0, "its units")
		return
	}
	snapshot.Require(len(saved.Kinds) == len(tables) && saved.Spawned >= 0 && saved.Spawned <= math.MaxInt32, "its units")
	h.Store.Spawned = saved.Spawned
	for i, t := range tables {
		kind := saved.Kinds[i]
		snapshot.Require(kind.At == x.Site(h.kindOf(t).Site) && len(kind.Columns) == len(t.Defaults), kind.At)
		h.m.Memory.Reserve(int64(countPacked(kind.Columns[0])) * bytesOf(t.Layout))
		all := make([][]num.Fixed, len(kind.Columns))
		for column, data := range kind.Columns {
			var err error
			all[column], err = Unpack(data)
			snapshot.Require(err == nil, kind.At)
		}
		for _, column := range h.refColumns(t) {
			for row, ref := range all[column] {
				if bytecode.IsThing(ref) {
					snapshot.Require(int64(ref) <= int64(len(saved.Things)), kind.At)
					all[column][row] = num.Fixed(x.ThingAt(saved.Things[ref-1]))
				}
			}
		}
		snapshot.Require(h.Store.Fill(t, all, h.m.Seating.Seats) == nil, kind.At)
	}
}
