package units

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// width is the most units in a batch. A byte indexes a lane, so no index needs checking.
const width = 256

type (
	fixedLanes  = [width]num.Fixed
	numberLanes = [width]num.Number
)

// A selection lists the lanes that are at one place in the code.
type selection struct {
	lanes [width]uint8
	count int
}

var allLanes = func() (lanes [width]uint8) {
	for i := range lanes {
		lanes[i] = uint8(i)
	}
	return lanes
}()

// A worker runs batches on one core. A branch parts the lanes: those that jump wait at their
// label, where the others take them in again, so code after a branch still runs once a batch.
type worker struct {
	*Runner
	// start is work, made into a value once, since that allocates.
	start func()
	// f and n are the kernel's arrays. Those of f that are not the table's columns come from spare.
	f, spare []*fixedLanes
	n        []*numberLanes
	// waiting holds the lanes at each label, and calls the state of each block.
	waiting []selection
	calls   []call
	drawn   [][width]uint32
	visited []bool
	// pulls counts the nodes that have begun.
	pulls uint64

	share       *share
	row, length int
	// untold is the cost that is not yet in the runner's sum.
	untold int64
	// saved counts, for each column, the values of this batch that are in the journal.
	saved  []int
	sorted []effect
	mover  mover
	// at is the step that is running, and cause its fault if the host cannot tell it.
	at    *step
	cause error
}

type call struct {
	selection
	// pulled holds the pull in which each lane last ran the block.
	pulled [width]uint64
}

// stopped is the panic that ends a batch at a fault.
type stopped struct{}

func newWorker(r *Runner) *worker {
	w := &worker{Runner: r}
	w.start = w.work
	return w
}

// work runs shares until none is left or one has failed.
func (w *worker) work() {
	defer w.running.Done()
	defer func() {
		switch recovered := recover().(type) {
		case nil:
			return
		case stopped, num.Error:
		case error:
			// A bug must fail the run, as it does on the session's own goroutine, and not end the process.
			w.cause = recovered
		default:
			panic(recovered)
		}
		w.failed.Store(true)
	}()
	if w.untold = 0; len(w.canvasses) > 0 {
		for next := int(w.taken.Add(1)); next <= len(w.canvasses); next = int(w.taken.Add(1)) {
			w.answer(&w.canvasses[next-1])
		}
		w.tell()
		return
	}
	w.equip()
	for next := int(w.taken.Add(1)); next <= len(w.shares); next = int(w.taken.Add(1)) {
		w.share = &w.shares[next-1]
		for w.row = w.share.start; w.row < w.share.end && !w.failed.Load(); w.row += w.length {
			w.runBatch()
		}
	}
	w.tell()
}

// equip readies the arrays for the kernel, and fills those that are the same for all units.
func (w *worker) equip() {
	k, columns := w.kernel, len(w.table.columns)
	for len(w.spare) < int(k.fixeds)-columns {
		w.spare = append(w.spare, new(fixedLanes))
	}
	for len(w.n) < int(k.numbers) {
		w.n = append(w.n, new(numberLanes))
	}
	w.f, w.saved, w.drawn = resized(w.f, int(k.fixeds)), resized(w.saved, columns), resized(w.drawn, len(k.draws))
	w.waiting, w.calls, w.visited = resized(w.waiting, int(k.labels)), resized(w.calls, len(k.blocks)), resized(w.visited, len(k.sites))
	copy(w.f[columns:], w.spare)
	clear(w.visited)
	for i := range w.waiting {
		w.waiting[i].count = 0
	}
	w.at, w.cause = nil, nil
	lanes := min(w.batch, w.table.rows)
	for i, in := range k.inputs {
		switch {
		case in.bySeat:
		case in.Type == bytecode.Number:
			fill(w.n[in.index][:lanes], w.values[i].numbers[0])
		default:
			fill(w.f[in.index][:lanes], w.values[i].fixeds[0])
		}
	}
}

func fill[T any](list []T, value T) {
	for i := range list {
		list[i] = value
	}
}

func (w *worker) runBatch() {
	if w.length = min(w.batch, w.share.end-w.row); w.row >= w.singly {
		w.length = 1
	}
	w.charge(int64(w.length))
	for i, column := range w.table.columns {
		w.f[i] = (*fixedLanes)(column[w.row:])
	}
	for _, local := range w.kernel.locals {
		if local.Type == bytecode.Number {
			clear(w.n[local.index][:w.length])
		} else {
			clear(w.f[local.index][:w.length])
		}
	}
	for i := range w.drawn {
		clear(w.drawn[i][:w.length])
	}
	clear(w.saved)
	first, body := len(w.share.effects), &w.calls[0].selection
	body.lanes, body.count = allLanes, w.length
	w.run(w.kernel.blocks[0], body)
	w.sortEffects(w.share.effects[first:])
}

func (w *worker) stop(cause error) {
	w.cause = cause
	panic(stopped{})
}

// run runs a block for some lanes.
func (w *worker) run(steps []step, here *selection) {
	for pc := 0; pc < len(steps); pc++ {
		st := &steps[pc]
		if here.count == 0 && st.op != opLabel {
			continue
		}
		w.at = st
		lanes := here.lanes[:here.count]
		if w.charge(st.cost * int64(len(lanes))); st.dear {
			w.chargeCalls(st, lanes)
		}
		switch st.op {
		case opLabel:
			here.take(&w.waiting[st.index])
		case bytecode.Jump:
			w.waiting[st.index].take(here)
		case bytecode.JumpIf, bytecode.JumpUnless:
			here.part(&w.waiting[st.index], w.f[st.reads[0].index], st.op == bytecode.JumpIf)
		case opAgain:
			w.spend(here.count)
			pc = int(st.index) - 1
		case bytecode.Enter:
			w.pulls++
			w.visited[st.index] = true
		case bytecode.Pull:
			w.pull(st.index, lanes)
		case opCheck:
			w.check(st, lanes)
		default:
			for _, column := range st.owns {
				w.save(column, lanes)
			}
			if !w.compute(st, here) {
				w.stop(nil)
			}
		}
	}
}

func (s *selection) take(from *selection) {
	s.count += copy(s.lanes[s.count:], from.lanes[:from.count])
	from.count = 0
}

// part moves to another selection the lanes whose condition is as given. It has no branch to mispredict.
func (s *selection) part(to *selection, condition *fixedLanes, when bool) {
	yes, no, lanes := to, s, s.lanes[:s.count]
	if s.count = 0; !when {
		yes, no = s, to
	}
	yeses, noes, _ := yes.count, no.count, condition[0]
	for _, lane := range lanes {
		yes.lanes[uint8(yeses)], no.lanes[uint8(noes)] = lane, lane
		truth := int(condition[lane] >> 32 & 1)
		yeses, noes = yeses+truth, noes+1-truth
	}
	yes.count, no.count = yeses, noes
}

// pull runs a shared routine for the lanes that have not yet run it for this node.
func (w *worker) pull(block int32, lanes []uint8) {
	c := &w.calls[block]
	c.count = 0
	for _, lane := range lanes {
		if c.pulled[lane] != w.pulls {
			c.pulled[lane], c.lanes[uint8(c.count)] = w.pulls, lane
			c.count++
		}
	}
	if c.count > 0 {
		w.run(w.kernel.blocks[block], &c.selection)
	}
}

func (w *worker) check(st *step, lanes []uint8) {
	for i := 0; w.faulty && i < len(lanes); i++ {
		seat := w.firstSeat()
		if w.kernel.hoisted[st.index].bySeat {
			seat = whole(w.f[bytecode.OwnerColumn][lanes[i]])
		}
		if err := w.faults[st.index][seat]; err != nil {
			w.stop(err)
		}
	}
}

// firstSeat is an owner for whom the hoisted instructions have been run.
func (w *worker) firstSeat() (seat int) {
	for w.table.owned[seat] == 0 {
		seat++
	}
	return seat
}

// save journals a column before some lanes write it: a few one by one, and more as the whole batch.
func (w *worker) save(column int32, lanes []uint8) {
	const few = width / 16
	saved, j := &w.saved[column], &w.share.journal
	if *saved > few {
		return
	}
	if *saved += len(lanes); *saved > few {
		j.save(w.table, column, w.row, w.length)
		return
	}
	for _, lane := range lanes {
		j.save(w.table, column, w.row+int(lane), 1)
	}
}

// explain says what has stopped a batch of one unit. The host words the fault, by meeting it itself.
func (w *worker) explain() *Fault {
	f := &Fault{Err: w.cause, Unit: w.table.At(bytecode.RefColumn, w.row)}
	if w.at != nil {
		f.Site = w.at.Site
	}
	if f.Err == nil {
		f.Err = w.ask(w.at, 0)
	}
	return f
}
