package units

import (
	"fmt"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// An effect is a write to something other than the unit itself, with the values that its step reads.
type effect struct {
	step   *step
	row    int32
	fixeds [3]num.Fixed
	number num.Number
}

// effectCost is what an effect counts against the budget, which so holds them to 160 MB.
const effectCost = 4

// computeUnits does the steps by which a unit looks at or writes to others.
func (w *worker) computeUnits(st *step, lanes []uint8) bool {
	var in [5]*fixedLanes
	for i, a := range st.reads {
		in[i] = w.f[a.index]
	}
	if st.op == bytecode.UnitSet || st.op == bytecode.UnitAdd {
		return w.write(st, lanes, in[0])
	}
	to, looked := w.f[st.writes[0].index], int64(0)
	switch st.op {
	case bytecode.UnitRead:
		return w.read(st, lanes, in[0])
	case bytecode.Living:
		w.living(lanes, to, in[0])
	case bytecode.CheckSeat:
		for _, i := range lanes {
			if !bytecode.IsSeat(in[0][i], 0, st.C) {
				return false
			}
			to[i] = in[0][i]
		}
	case bytecode.Nearest:
		q := &w.kernel.program.Extras[st.C]
		for _, i := range lanes {
			to[i] = w.store.Nearest(q, in[0][i], in[1][i], in[2][i], in[3][i], in[4][i], &looked)
		}
	case bytecode.Within:
		q := &w.kernel.program.Extras[st.C]
		for _, i := range lanes {
			to[i] = num.Fixed(w.store.Within(q, in[0][i], in[1][i], in[2][i], in[3][i], &looked)) * num.One
		}
	default:
		panic(fmt.Errorf("%s has no form for a batch of units; mark it Hosted in the table of operations", st.op))
	}
	w.charge(lookCost * looked)
	return true
}

// move does a Move Toward, and the jump after it if the step has a label.
func (w *worker) move(st *step, here *selection) bool {
	at := func(arrays []array, i int) *fixedLanes { return w.f[arrays[i].index] }
	m := move{at(st.reads, 0), at(st.reads, 1), at(st.reads, 2), at(st.reads, 3), at(st.reads, 4), at(st.writes, 0), at(st.writes, 1), at(st.writes, 2)}
	if st.op == opArrive {
		return w.mover.run(&m, here, &w.waiting[st.index])
	}
	return w.mover.run(&m, here, here)
}

// living is [Store.Living] for lanes. In a loop no table has a despawned row, and all have their chains.
func (w *worker) living(lanes []uint8, to, refs *fixedLanes) {
	for _, i := range lanes {
		ref := refs[i]
		if t := w.store.tableOf(ref); t == nil && !bytecode.IsThing(ref) || t != nil && t.rowOf(ref) < 0 {
			ref = 0
		}
		to[i] = ref
	}
}

// read gives a field of other units as it was when the loop began, and of none as zero.
func (w *worker) read(st *step, lanes []uint8, refs *fixedLanes) bool {
	// A field of one column is read as a vec whose parts are the same.
	last := int32(len(st.writes) - 1)
	xs, ys := w.f[st.writes[0].index], w.f[st.writes[last].index]
	for _, i := range lanes {
		t, row := w.store.tableOf(refs[i]), -1
		if t != nil {
			row = t.rowOf(refs[i])
		}
		if row < 0 {
			if bytecode.IsThing(refs[i]) {
				return false
			}
			xs[i], ys[i] = 0, 0
			continue
		}
		column, from := t.Column(st.C), t.columns
		if column < 0 {
			return false
		}
		if t == w.table && row != w.row+int(i) && len(w.before[column]) > 0 {
			from = w.before
		}
		xs[i], ys[i] = from[column][row], from[column+last][row]
	}
	return true
}

// write does Set Field or Add To Field through a ref: at once if that is to the unit itself, else after the loop.
func (w *worker) write(st *step, lanes []uint8, refs *fixedLanes) bool {
	first := w.table.Column(st.C)
	for n, i := range lanes {
		switch {
		case refs[i] == 0:
			continue
		case refs[i] != w.f[bytecode.RefColumn][i]:
			w.note(st, lanes[n:n+1])
			continue
		case first < 0:
			return false
		}
		var values [2]num.Fixed
		for part, a := range st.reads[1:] {
			ok := true
			if values[part] = w.f[a.index][i]; st.op == bytecode.UnitAdd {
				values[part], ok = w.f[first+int32(part)][i].Add(values[part])
			}
			if !ok {
				return false
			}
		}
		for part := range int32(len(st.reads) - 1) {
			w.save(first+part, lanes[n:n+1])
			w.f[first+part][i] = values[part]
		}
	}
	return true
}

// note keeps a step's values for each lane, for after the loop.
func (w *worker) note(st *step, lanes []uint8) {
	w.spend(effectCost * len(lanes))
	if st.Op == bytecode.Spawn && w.spawns.Add(int64(len(lanes))) > MaxUnits {
		w.stop(errTooMany)
	}
	for _, i := range lanes {
		e := effect{step: st, row: int32(w.row) + int32(i)}
		for n, a := range st.reads {
			if a.Type == bytecode.Number {
				e.number = w.n[a.index][i]
			} else {
				e.fixeds[n] = w.f[a.index][i]
			}
		}
		w.share.effects = append(w.share.effects, e)
	}
}

// sortEffects puts a batch's effects, which were noted step by step, in the order of their units.
func (w *worker) sortEffects(effects []effect) {
	inOrder := true
	for i := 1; i < len(effects) && inOrder; i++ {
		inOrder = effects[i-1].row <= effects[i].row
	}
	if inOrder {
		return
	}
	var starts [width + 1]int
	for i := range effects {
		starts[int(effects[i].row)-w.row+1]++
	}
	for lane := range w.length {
		starts[lane+1] += starts[lane]
	}
	w.sorted = append(w.sorted[:0], effects...)
	for i := range w.sorted {
		next := &starts[int(w.sorted[i].row)-w.row]
		effects[*next] = w.sorted[i]
		*next++
	}
}
