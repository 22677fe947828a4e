package units

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// compute does a step for some lanes. It reports false at a fault, and leaves that lane unwritten.
func (w *worker) compute(st *step, here *selection) bool {
	lanes := here.lanes[:here.count]
	if st.op.Class() == bytecode.Pure {
		return computeFixed(st, lanes, w.f[st.writes[0].index], w.f[st.reads[0].index], w.f[st.reads[len(st.reads)-1].index])
	}
	switch st.op {
	case bytecode.NumberMove, bytecode.NumberCall, bytecode.NumberCompare, bytecode.ToFixed, bytecode.ToNumber:
		return w.computeNumbers(st, lanes)
	case bytecode.Toward, opArrive:
		return w.move(st, here)
	case opGather:
		w.gather(st, lanes)
	case opAnswer:
		to, answers := w.f[st.writes[0].index], w.answers[st.index][w.row:]
		for _, i := range lanes {
			to[i] = answers[i]
		}
	case opRecount:
		w.recount(st, lanes)
	case opEffect:
		w.note(st, lanes)
	case opHost:
		for _, lane := range lanes {
			if err := w.ask(st, lane); err != nil {
				w.stop(err)
			}
		}
	case bytecode.Random:
		w.draw(st, lanes)
	case bytecode.Fail:
		return false
	default:
		return w.computeUnits(st, lanes)
	}
	return true
}

// computeFixed spells out a loop for each common operation, so that the operation is inlined in it.
func computeFixed(st *step, lanes []uint8, to, a, b *fixedLanes) bool {
	_, _, _ = to[0], a[0], b[0]
	switch st.op {
	case bytecode.FixedMove:
		for _, i := range lanes {
			to[i] = a[i]
		}
	case bytecode.FixedAdd:
		for _, i := range lanes {
			sum, ok := a[i].Add(b[i])
			if !ok {
				return false
			}
			to[i] = sum
		}
	case bytecode.FixedSub:
		for _, i := range lanes {
			difference, ok := a[i].Sub(b[i])
			if !ok {
				return false
			}
			to[i] = difference
		}
	case bytecode.FixedMul:
		for _, i := range lanes {
			product, ok := a[i].Mul(b[i])
			if !ok {
				return false
			}
			to[i] = product
		}
	case bytecode.FixedScale:
		by := num.Fixed(st.C) * num.One
		for _, i := range lanes {
			product, ok := a[i].Mul(by)
			if !ok {
				return false
			}
			to[i] = product
		}
	case bytecode.Not:
		for _, i := range lanes {
			to[i] = bytecode.Truth(a[i] == 0)
		}
	case bytecode.FixedCompare:
		compare(st.Fn, lanes, to, a, b)
	default:
		return callFixed(st.Fn, lanes, to, a, b)
	}
	return true
}

func compare(fn bytecode.Fn, lanes []uint8, to, a, b *fixedLanes) {
	switch fn {
	case bytecode.Less:
		for _, i := range lanes {
			to[i] = bytecode.Truth(a[i] < b[i])
		}
	case bytecode.LessOrEqual:
		for _, i := range lanes {
			to[i] = bytecode.Truth(a[i] <= b[i])
		}
	default:
		for _, i := range lanes {
			to[i] = bytecode.Truth(a[i] == b[i])
		}
	}
}

func callFixed(fn bytecode.Fn, lanes []uint8, to, a, b *fixedLanes) bool {
	switch fn {
	case bytecode.Min:
		for _, i := range lanes {
			to[i] = min(a[i], b[i])
		}
	case bytecode.Max:
		for _, i := range lanes {
			to[i] = max(a[i], b[i])
		}
	case bytecode.Floor:
		for _, i := range lanes {
			to[i] = a[i].Floor()
		}
	default:
		for _, i := range lanes {
			result, ok := fn.Fixed(a[i], b[i])
			if !ok {
				return false
			}
			to[i] = result
		}
	}
	return true
}

// computeNumbers may also panic with a [num.Error].
func (w *worker) computeNumbers(st *step, lanes []uint8) bool {
	to, a, b := st.writes[0].index, st.reads[0].index, st.reads[len(st.reads)-1].index
	for _, i := range lanes {
		switch st.op {
		case bytecode.NumberMove:
			w.n[to][i] = w.n[a][i]
		case bytecode.NumberCall:
			w.n[to][i] = st.Fn.Number(w.n[a][i], w.n[b][i])
		case bytecode.NumberCompare:
			w.f[to][i] = bytecode.Truth(st.Fn.Holds(w.n[a][i].Cmp(w.n[b][i])))
		case bytecode.ToNumber:
			w.n[to][i] = w.f[a][i].Number()
		default:
			value, fits := w.n[a][i].Fixed()
			if !fits {
				return false
			}
			w.f[to][i] = value
		}
	}
	return true
}

func (w *worker) gather(st *step, lanes []uint8) {
	to, values, owners := st.writes[0], &w.values[st.index], w.f[bytecode.OwnerColumn]
	for _, i := range lanes {
		if to.Type == bytecode.Number {
			w.n[to.index][i] = values.numbers[whole(owners[i])]
		} else {
			w.f[to.index][i] = values.fixeds[whole(owners[i])]
		}
	}
}

// draw hashes the place's seed with each unit's id and with how often that unit has drawn there.
func (w *worker) draw(st *step, lanes []uint8) {
	seed, drawn, refs, to := w.seeds[st.index], &w.drawn[st.index], w.f[bytecode.RefColumn], st.writes[0]
	for _, i := range lanes {
		hash := scramble(seed ^ scramble(uint64(refs[i].Floor())|uint64(drawn[i])))
		if drawn[i]++; to.Type == bytecode.Number {
			w.n[to.index][i] = bytecode.NumberDraw(hash)
		} else {
			w.f[to.index][i] = bytecode.FixedDraw(hash)
		}
	}
}

// scramble is a bijection in which each bit of the result depends on every bit given.
func scramble(x uint64) uint64 {
	const odd = 0xd6e8feb86659fd93
	x = (x ^ x>>32) * odd
	x = (x ^ x>>32) * odd
	return x ^ x>>32
}

// ask has the host do a step for one lane.
func (w *worker) ask(st *step, lane uint8) error {
	w.hosting.Lock()
	defer w.hosting.Unlock()
	fixeds, numbers := w.host.Registers()
	for _, a := range st.reads {
		if a.Type == bytecode.Number {
			numbers[a.Reg] = w.n[a.index][lane]
		} else {
			fixeds[a.Reg] = w.f[a.index][lane]
		}
	}
	if err := w.host.Do(st.Instr); err != nil {
		return err
	}
	for _, a := range st.writes {
		if a.Type == bytecode.Number {
			w.n[a.index][lane] = numbers[a.Reg]
		} else {
			w.f[a.index][lane] = fixeds[a.Reg]
		}
	}
	return nil
}
