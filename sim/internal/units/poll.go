package units

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// A poll is a query that every unit makes from where it stands as the loop begins. It is
// answered ahead of the batches, in the order of the grid. Each answer then needs much
// the memory that the last one did, where in the order of ids it would miss every cache.
type poll struct {
	step *step
	// radius is the index of its input.
	radius int32
}

// findPolls marks the polls among the body's first steps, up to one that jumps or moves the unit.
func (l linker) findPolls() {
	for i := range l.blocks[0] {
		st := &l.blocks[0][i]
		switch st.op {
		case opLabel, opAgain, opArrive, bytecode.Jump, bytecode.JumpIf, bytecode.JumpUnless, bytecode.UnitSet, bytecode.UnitAdd:
			return
		case bytecode.Nearest, bytecode.Within:
			ownSide := l.program.Extras[st.C].Whose == bytecode.Anyone || st.reads[0].index == bytecode.OwnerColumn
			if radius, shared := l.inputAt[registerOf(st.reads[3].Operand)]; shared && ownSide && st.reads[1].index == bytecode.XColumn {
				st.op, st.index, l.polls = opAnswer, int32(len(l.polls)), append(l.polls, poll{st, radius})
			}
		}
		if len(st.owns) > 0 && st.owns[0] <= bytecode.YColumn {
			return
		}
	}
}

// A canvass is some of the units that make a poll, all with one seat and radius.
type canvass struct {
	step         *step
	points       []point
	seat, radius num.Fixed
}

// poll answers the kernel's polls.
func (r *Runner) poll(workers int) {
	r.canvasses = r.canvasses[:0]
	for i, p := range r.kernel.polls {
		if i == len(r.answers) {
			r.answers = append(r.answers, nil)
		}
		r.answers[i] = resized(r.answers[i], r.table.rows)
		radii, bySeat := &r.values[p.radius].fixeds, r.kernel.inputs[p.radius].bySeat
		if !bySeat && r.kernel.program.Extras[p.step.C].Whose == bytecode.Anyone {
			r.divide(canvass{p.step, r.table.grid(everyone).points, 0, radii[0]})
			continue
		}
		for seat, count := range &r.table.owned {
			radius := radii[0]
			if bySeat {
				radius = radii[seat]
			}
			if count > 0 {
				r.divide(canvass{p.step, r.table.grid(seat).points, num.Fixed(seat) * num.One, radius})
			}
		}
	}
	if len(r.canvasses) > 0 {
		r.dispatch(workers)
		r.canvasses = r.canvasses[:0]
	}
}

func (r *Runner) divide(c canvass) {
	for all := c.points; len(all) > 0; all = all[len(c.points):] {
		c.points = all[:min(len(all), width)]
		r.canvasses = append(r.canvasses, c)
	}
}

func (w *worker) answer(c *canvass) {
	q, answers := &w.kernel.program.Extras[c.step.C], w.answers[c.step.index]
	var found fixedLanes
	looked := int64(len(c.points))
	for i, p := range c.points {
		x, y := signed(p.x), signed(p.y)
		if c.step.Op == bytecode.Nearest {
			found[i] = w.store.Nearest(q, c.seat, x, y, c.radius, num.Fixed(p.key), &looked)
		} else {
			found[i] = num.Fixed(w.store.Within(q, c.seat, x, y, c.radius, &looked)) * num.One
		}
	}
	w.charge(lookCost * looked)
	// These writes miss the cache. Together, they wait at the same time.
	for i := range c.points {
		answers[c.points[i].key.row()] = found[i]
	}
}
