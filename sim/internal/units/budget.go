package units

import (
	"errors"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/vm"
)

const (
	// tellEvery is how many turns a share takes, and tellCost how much a worker's steps cost, before they are added to the loop's sums.
	tellEvery, tellCost = 4096, 1 << 20
	// lookCost is what it costs a search to look at one unit, or at one row of cells.
	lookCost = 10
	// stepCost is what a step costs a batch however few lanes come to it, as they may in a loop of the body's own.
	stepCost = 8
)

// The bytes that a run is taken to need.
const (
	// valueBytes is for one field of one unit: in its column, in a loop's journal, and at its longest in a snapshot.
	valueBytes = 48
	// unitBytes is for its places in grids and chains.
	unitBytes = 160
	// answerBytes is for its answer to one poll.
	answerBytes = 10
	// turnBytes is for each turn of a loop that notes writes, with the room that their list grows into.
	turnBytes = 128 / effectCost
	// laneBytes bounds the arrays of all workers together, unless one alone needs more.
	laneBytes = 32 << 20
)

var (
	// ErrOverspent is the cause of a [Fault] from a loop that has used its turns up.
	ErrOverspent = errors.New("the budget is spent")
	errTooCostly = errors.New(vm.TooCostly)
)

// An Expense is what a loop may take of a tick's budgets, or has taken.
type Expense struct{ Turns, Cost int64 }

func bytesOf(layout *bytecode.Layout) int64 {
	return unitBytes + valueBytes*int64(len(layout.Defaults))
}

// workerBytes is the size of one worker's arrays.
func (k *Kernel) workerBytes() int64 {
	return width * (8*int64(k.fixeds) + 24*int64(k.numbers) + int64(k.labels) + 9*int64(len(k.blocks)) + 4*int64(len(k.draws)))
}

// afford asks for the memory that the loop needs once it has taken so many turns.
func (r *Runner) afford(turns int64) error {
	k := r.kernel
	bytes := k.workerBytes() + answerBytes*int64(len(k.polls))*int64(r.table.rows)
	if k.hasEffects {
		bytes += turnBytes * min(turns, r.budget.Turns)
	}
	r.hosting.Lock()
	defer r.hosting.Unlock()
	return r.host.Afford(bytes)
}

// spend counts turns against the budget.
func (w *worker) spend(turns int) {
	s := w.share
	if s.turns += int64(turns); s.turns > w.budget.Turns && turns > 0 {
		w.stop(ErrOverspent)
	}
	// With a whole budget for each share, the writes that are put off would take memory in step with the cores.
	if untold := s.turns - s.told; untold >= tellEvery {
		s.told = s.turns
		told := w.told.Add(untold)
		if told > w.budget.Turns {
			w.stop(ErrOverspent)
		}
		if err := w.afford(told); err != nil {
			w.exhaust(err)
		}
	}
}

// charge counts a cost against the budget, and now and then looks whether the run has been cancelled.
func (w *worker) charge(cost int64) {
	if w.untold += cost; w.untold >= tellCost {
		w.tell()
	}
}

func (w *worker) tell() {
	total := w.cost.Add(w.untold)
	w.untold = 0
	if total > w.budget.Cost {
		w.exhaust(errTooCostly)
	}
	if err := w.ctx.Err(); err != nil {
		w.exhaust(err)
	}
}

// exhaust ends the loop with a fault that is the whole loop's, and so no unit's.
func (w *worker) exhaust(cause error) {
	w.exhausted.CompareAndSwap(nil, &cause)
	w.stop(cause)
}

// chargeCalls counts the calls of a dear function that a step is about to make.
func (w *worker) chargeCalls(st *step, lanes []uint8) {
	a, b, cost := st.reads[0].index, st.reads[len(st.reads)-1].index, int64(0)
	for _, i := range lanes {
		if st.op == bytecode.NumberCall {
			cost += st.Fn.NumberCost(w.n[a][i], w.n[b][i])
		} else {
			cost += st.Fn.FixedCost(w.f[b][i])
		}
	}
	w.charge(cost)
}

// price gives each step of a block its cost for one lane.
func price(steps []step) {
	for i := range steps {
		switch st := &steps[i]; st.op {
		case opLabel, opCheck, bytecode.Enter:
		case opAgain:
			st.cost = stepCost * int64(i+1-int(st.index))
		case opGather:
			st.cost = 1
		case opHost, opEffect:
			st.cost = 60
		case bytecode.Pull:
			st.cost = 2
		default:
			st.cost = st.Cost()
			st.dear = st.op == bytecode.NumberCall && st.Fn.DearOnNumbers() || st.op == bytecode.FixedCall && st.Fn.DearInFixed()
		}
	}
}
