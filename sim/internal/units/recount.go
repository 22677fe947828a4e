package units

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// recount follows a Count Units with a step that corrects it, if units may by then have moved or changed sides.
// The count is of the units as the loop began, but each must find itself as it is now.
func (l linker) recount(steps []step, in *bytecode.Instr) []step {
	if in.Op != bytecode.Within && in.Op != bytecode.Population {
		return steps
	}
	q := &l.program.Extras[in.C]
	moves := in.Op == bytecode.Within && l.written[bytecode.XColumn]
	defects := q.Whose != bytecode.Anyone && l.written[bytecode.OwnerColumn]
	if !moves && !defects || !slices.Contains(q.Kinds, l.layout.Ordinal) {
		return steps
	}
	if moves {
		l.peeked[bytecode.XColumn], l.peeked[bytecode.YColumn] = true, true
	}
	if defects {
		l.peeked[bytecode.OwnerColumn] = true
	}
	reads, writes := l.program.Operands(in)
	st := step{Instr: in, op: opRecount}
	steps = l.gather(steps, &st, append(reads, writes...))
	if count := registerOf(writes[0]); l.scope[count] < byUnit {
		// The hoisted count keeps its array, which every batch reads.
		delete(l.arrays, count)
		l.scope[count] = byUnit
	}
	st.writes = []array{l.array(writes[0])}
	return append(steps, st)
}

// recount takes each unit out of a count as it was, and puts it in as it is.
func (w *worker) recount(st *step, lanes []uint8) {
	whose := w.kernel.program.Extras[st.C].Whose
	read := func(n int) *fixedLanes { return w.f[st.reads[n].index] }
	counts := func(lane uint8, owner, x, y num.Fixed) num.Fixed {
		included := whose.Includes(whole(read(0)[lane]), whole(owner))
		if st.Op == bytecode.Population {
			return bytecode.Truth(included)
		}
		var look search
		radius := read(3)[lane]
		look.begin(read(1)[lane], read(2)[lane], radius, 0)
		return bytecode.Truth(included && radius >= 0 && look.reaches(apart(unsigned(x), look.x), squared(apart(unsigned(y), look.y))))
	}
	was := func(column int32) []num.Fixed {
		if before := w.before[column]; len(before) > 0 {
			return before[w.row:]
		}
		return w.f[column][:]
	}
	owners, xs, ys := w.f[bytecode.OwnerColumn], w.f[bytecode.XColumn], w.f[bytecode.YColumn]
	oldOwners, oldXs, oldYs := was(bytecode.OwnerColumn), was(bytecode.XColumn), was(bytecode.YColumn)
	to, counted := w.f[st.writes[0].index], read(len(st.reads)-1)
	for _, i := range lanes {
		if to[i] = counted[i]; owners[i] != oldOwners[i] || xs[i] != oldXs[i] || ys[i] != oldYs[i] {
			to[i] += counts(i, owners[i], xs[i], ys[i]) - counts(i, oldOwners[i], oldXs[i], oldYs[i])
		}
	}
}
