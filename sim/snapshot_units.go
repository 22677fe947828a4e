package sim

import (
	"math"
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/units"
	"tickloom/sim/num"
)

// savedUnits is the last world's units, if it has a kind of them.
type savedUnits struct {
	Spawned int64       `json:"spawned"`
	Kinds   []savedKind `json:"kinds"`
	// Things lists those that units hold refs to. In a column, such a ref is a place in this list, from 1.
	Things []string `json:"things,omitempty"`
}

type savedKind struct {
	At      string   `json:"at"`
	Columns [][]byte `json:"columns"`
}

// refColumns lists the columns of a table's own ref fields.
func (s *Session) refColumns(t *units.Table) (list []int32) {
	for _, field := range t.Fields {
		if s.code.UnitFields[field].Type == bytecode.Ref {
			list = append(list, t.Column(field))
		}
	}
	return list
}

// captureUnits writes each column in full or, for a hash, as a digest.
func (s *Session) captureUnits(write func(values []num.Fixed) []byte) *savedUnits {
	if len(s.units.Tables) == 0 {
		return nil
	}
	saved, places := &savedUnits{Spawned: s.units.Spawned}, map[num.Fixed]num.Fixed{}
	for _, t := range s.units.Tables {
		kind, refs := savedKind{At: s.keyOf(s.kindOf(t).Site)}, s.refColumns(t)
		for column := range int32(len(t.Defaults)) {
			values := t.Values(column)
			if slices.Contains(refs, column) && slices.ContainsFunc(values, bytecode.IsThing) {
				values = slices.Clone(values)
				for row, ref := range values {
					if bytecode.IsThing(ref) && places[ref] == 0 {
						saved.Things = append(saved.Things, s.keyOf(s.code.Things[ref].Site))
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

func (r restorer) restoreUnits(saved *savedUnits) {
	if saved == nil {
		r.require(len(r.units.Tables) == 0, "its units")
		return
	}
	r.require(len(saved.Kinds) == len(r.units.Tables) && saved.Spawned >= 0 && saved.Spawned <= math.MaxInt32, "its units")
	r.units.Spawned = saved.Spawned
	for i, t := range r.units.Tables {
		kind := saved.Kinds[i]
		r.require(kind.At == r.keyOf(r.kindOf(t).Site) && len(kind.Columns) == len(t.Defaults), kind.At)
		all := make([][]num.Fixed, len(kind.Columns))
		for column, data := range kind.Columns {
			var err error
			all[column], err = units.Unpack(data)
			r.require(err == nil, kind.At)
		}
		for _, column := range r.refColumns(t) {
			for row, ref := range all[column] {
				if bytecode.IsThing(ref) {
					r.require(int64(ref) <= int64(len(saved.Things)), kind.At)
					all[column][row] = num.Fixed(lookUp(r, r.ids, saved.Things[ref-1]))
				}
			}
		}
		r.require(r.units.Fill(t, all, r.seats()) == nil, kind.At)
	}
}
